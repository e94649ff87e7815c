/** The three wasm binaries of src/bin. */
type Program = "app" | "worker" | "office";

interface RunOptions {
  signal?: AbortSignal;
  onProgress?: (progress: any) => void;
}

/** Defined by the script that wasm-bindgen writes for each program. */
declare const wasm_bindgen: {
  (options: { module_or_path: ArrayBuffer | WebAssembly.Module }): Promise<WebAssembly.Exports>;
  open(): Promise<void>;
  run(request: unknown, options?: RunOptions): Promise<any>;
};

/** The public interface: see docs/interface.md. */
declare var chancelab: { run(request: unknown, options?: RunOptions): Promise<any> };

/** What loader.js offers the Rust code. */
declare var chancelabLoader: {
  startWorker(program: Program): Promise<Worker>;
  catalogue(tag: string): Promise<string>;
  singleFile(): Promise<string>;
  askToKeep(): void;
  crashed(detail: string): void;
};

/** What a SCORM 1.2 course site offers a package, as `window.API`. */
interface ScormRuntime {
  LMSInitialize(nothing: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(nothing: ""): string;
  LMSFinish(nothing: ""): string;
}

/** What course.js offers the Rust code. */
declare var chancelabCourse: {
  /** The course site's id for the student; empty if it gives none. */
  learner(): string;
  isListening(): boolean;
  report(done: number, all: number): void;
  /** Counts one of `all` parts as seen. */
  visit(part: string, all: number): void;
};

/** What drawer.js offers the Rust code. */
declare var chancelabDrawer: {
  get(id: string): Promise<string | undefined>;
  put(id: string, text: string): Promise<unknown>;
  empty(): Promise<unknown>;
};
