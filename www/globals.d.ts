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
  crashed(detail: string): void;
};
