//! Writes a module's one function, `play(first byte, end of the bytes, end of the outcomes)`, which
//! returns a `Halt`. Every cell is in locals, so that a browser keeps them in registers.

mod asking;
mod chance;
mod choices;
mod draws;
mod flow;
mod hands;
mod measures;
mod numbers;
mod renaming;
mod watching;
mod writer;

use crate::Halt;
use crate::layout::{Layout, Shape, VECTOR, View};
use crate::memory::{BYTES_ROOM, ENDS, LONGEST_KEY, PAGE, PROGRESS, TABLES};
use crate::question::{Question, Task};
use machine::Designed;
use machine::program::Program;
use wasm_encoder::ValType::{I32, I64};
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, EntityType, ExportKind, ExportSection, Function,
    FunctionSection, ImportSection, MemorySection, MemoryType, TypeSection, ValType,
};
use writer::{Label, Local, Locals, at};

/// The function's parameters, and the address for the outcome of the play in hand.
const NEXT_BYTE: Local = 0;
const BYTES_END: Local = 1;
const ENDS_END: Local = 2;
const NEXT_END: Local = 3;
/// The steps that may yet be taken in repeats that need not draw.
const FUEL: Local = 4;
/// Whether no seat has yet been asked in this play.
const IS_FIRST: Local = 5;
/// The number of the player's belief, where best play cannot see everything.
const BELIEF: Local = 6;
const FIXED_LOCALS: [ValType; 7] = [I32, I32, I32, I32, I32, I64, I64];
const PARAMETERS: usize = 3;

/// Well under the machine's limits on steps and choices in a row, so that the walk judges those.
const FULL_FUEL: i32 = 500_000;
/// A larger function is slow to compile, or past a runtime's limits.
const MOST_OPS: usize = 8_000;
const MOST_LOCALS: usize = 20_000;
const MOST_TABLE_BYTES: usize = 8 << 20;

pub struct Emitted {
    pub wasm: Vec<u8>,
    pub layout: Layout,
    pub questions: Vec<Question>,
    /// The first address after the tables.
    pub free: usize,
}

struct Emitter<'a> {
    game: &'a Designed,
    program: &'a Program,
    layout: Layout,
    code: Vec<u8>,
    locals: Vec<ValType>,
    /// The blocks that are open.
    depth: u32,
    tables: Vec<u8>,
    table_places: Vec<std::ops::Range<usize>>,
    questions: Vec<Question>,
    /// By cell, for all but hands, whose locals are by draw and view.
    cells: Vec<Locals>,
    hands: Vec<Vec<Locals>>,
    /// By operation, the label that leads there.
    labels: Vec<Label>,
}

/// The outermost blocks, which leave the function.
const UNUSUAL: Label = Label(0);
const OUT_OF_BYTES: Label = Label(1);

pub fn module(game: &Designed) -> Option<Emitted> {
    let program = &*game.program;
    let mut layout = Some(Layout::of(program)).filter(|_| program.ops.len() <= MOST_OPS)?;
    // A later step may look at a hand in a new way, which earlier ones must then keep too.
    loop {
        let views = |layout: &Layout| layout.views.iter().map(Vec::len).sum::<usize>();
        let (before, mut emitter) = (views(&layout), Emitter::new(game, layout));
        emitter.plays();
        if emitter.locals.len() > MOST_LOCALS
            || emitter.tables.len() > MOST_TABLE_BYTES
            || emitter.questions.iter().any(|it| it.key_size > LONGEST_KEY)
        {
            return None;
        } else if views(&emitter.layout) == before {
            return Some(emitter.finish());
        }
        layout = emitter.layout;
    }
}

impl<'a> Emitter<'a> {
    fn new(game: &'a Designed, layout: Layout) -> Self {
        let program = &*game.program;
        let mut emitter = Self {
            game,
            program,
            layout,
            code: Vec::new(),
            locals: FIXED_LOCALS.to_vec(),
            depth: 0,
            tables: Vec::new(),
            table_places: Vec::new(),
            questions: Vec::new(),
            cells: Vec::new(),
            hands: Vec::new(),
            labels: vec![UNUSUAL; program.ops.len()],
        };
        for shape in emitter.layout.shapes.clone() {
            let locals = match shape {
                Shape::Number => emitter.locals_for(8),
                Shape::Bag(source) => emitter.weights_for(&View::of_bag(&program.sources[source])),
                Shape::Hand(_) | Shape::Nothing => 0..0,
            };
            emitter.cells.push(locals);
        }
        for views in emitter.layout.views.clone() {
            let locals = views.iter().map(|view| emitter.locals_for(view.size())).collect();
            emitter.hands.push(locals);
        }
        emitter
    }

    fn plays(&mut self) {
        self.w().i32_const(ENDS as i32).local_set(NEXT_END);
        self.block();
        self.block();
        let play = self.begin_loop();
        self.w().i32_const(0).local_get(NEXT_BYTE).i32_store(at(PROGRESS));
        self.w().i32_const(0).local_get(NEXT_END).i32_store(at(PROGRESS + 4));
        self.w().local_get(NEXT_END).local_get(ENDS_END).i32_ne();
        self.begin_if();
        self.w().i32_const(FULL_FUEL).local_set(FUEL).i64_const(1).local_set(IS_FIRST);
        self.w().i64_const(0).local_set(BELIEF);
        for cell in self.program.live[0].iter() {
            self.clear(cell);
        }
        self.operations(0..self.program.ops.len(), false);
        let mut inputs = vec![self.game.ending.cell];
        inputs.extend(self.game.ending.beside);
        self.w().local_get(NEXT_END);
        self.ask_number(Task::End, inputs);
        self.w().i64_store32(at(0));
        self.w().local_get(NEXT_END).i32_const(4).i32_add().local_set(NEXT_END);
        self.br(play);
        self.end();
        for halt in [Halt::Done, Halt::OutOfBytes, Halt::Unusual] {
            self.end();
            self.w().i32_const(halt as i32).return_();
        }
        self.w().end();
    }

    fn finish(self) -> Emitted {
        let free = (TABLES + self.tables.len()).next_multiple_of(VECTOR);
        let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
        types.ty().function([I32], [I32]);
        types.ty().function([I32; PARAMETERS], [I32]);
        imports.import("machine", "ask", EntityType::Function(0));
        let (mut functions, mut memories) = (FunctionSection::new(), MemorySection::new());
        functions.function(1);
        memories.memory(MemoryType {
            minimum: (free + BYTES_ROOM).div_ceil(PAGE) as u64 + 1,
            maximum: Some(1_024),
            memory64: false,
            shared: false,
            page_size_log2: None,
        });
        let (mut exports, mut code) = (ExportSection::new(), CodeSection::new());
        exports.export("play", ExportKind::Func, 1).export("memory", ExportKind::Memory, 0);
        let mut play = Function::new_with_locals_types(self.locals[PARAMETERS..].iter().copied());
        code.function(play.raw(self.code));
        let mut data = DataSection::new();
        let start = ConstExpr::raw({
            let mut bytes = Vec::new();
            wasm_encoder::InstructionSink::new(&mut bytes).i32_const(TABLES as i32);
            bytes
        });
        data.active(0, &start, self.tables);
        let mut module = wasm_encoder::Module::new();
        module.section(&types).section(&imports).section(&functions).section(&memories);
        module.section(&exports).section(&code).section(&data);
        Emitted { wasm: module.finish(), layout: self.layout, questions: self.questions, free }
    }
}
