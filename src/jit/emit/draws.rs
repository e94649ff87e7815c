//! The steps that draw pieces, or put them in a bag.

use super::chance::{faces_by_roll, kept_bytes};
use super::hands::Lot;
use super::writer::{Local, Locals};
use super::{Emitter, UNUSUAL};
use crate::kinds::{Kind, fixed_count};
use crate::layout::{Shape, VECTOR, View, varies};
use crate::question::{Chance, Task, UNBEGUN};
use language::limits;
use machine::program::{Cell, Code, Op, Site, Source};
use wasm_encoder::ValType::{I32, I64};

/// A draw of at most so many pieces or lots is written out in full.
const MOST_UNROLLED: i64 = 6;

impl Emitter<'_> {
    pub fn draw(&mut self, at: usize, site: Site) {
        let program = self.program;
        let (source, plan) = (&program.sources[site.source], &program.plans[at]);
        let (hand, is_bag) = (program.draws[site.draw].hand, varies(program, site.source));
        let weights: Vec<_> = source.faces.iter().map(|face| face.1).collect();
        if plan.is_guarded
            || self.layout.shapes[hand] == Shape::Number
            || is_bag && plan.at_once > 1
        {
            let chance = match () {
                () if plan.at_once > 1 => Chance::Even,
                () if is_bag || plan.is_guarded => Chance::Weighed(View::of_bag(source)),
                () => Chance::Fixed(weights),
            };
            return self.step(at, chance);
        }
        self.require_up_to(self.cells[program.ledger.left].start, limits::PIECES);
        if !site.adds {
            self.clear(hand);
        }
        self.see_draw(at, site, &mut |this| this.add_pieces(at, site, &weights));
        for &index in &program.draws[site.draw].readings {
            let reading = &program.readings[index];
            if !reading.is_late && program.live[at + 1].has(reading.cell) {
                self.measure(index);
                let local = self.cells[reading.cell].start;
                self.w().local_set(local);
            }
        }
    }

    fn add_pieces(&mut self, at: usize, site: Site, weights: &[u32]) {
        let (program, source) = (self.program, &self.program.sources[site.source]);
        let (left, count) = (self.cells[program.ledger.left].start, fixed_count(program, at));
        let faces: Vec<Lot> = source.faces.iter().map(|face| vec![(face.0, 1)]).collect();
        let hands = self.renamed_by(at, site);
        if let Some(out) = source.out.filter(|_| varies(program, site.source)) {
            let (view, bag) = (View::of_bag(source), self.cells[out].clone());
            self.w().local_get(left);
            if !site.empties {
                self.w().i64_const(0).i64_ne().i64_extend_i32_u();
            }
            self.w().local_get(bag.start).i64_gt_u();
            self.br_if(UNUSUAL);
            self.times(left, count, site, &mut |this| {
                if !hands.is_empty() {
                    return this.draw_renamed(site, &hands, out);
                }
                let masks = this.piece(&view, bag.clone(), site.empties);
                this.add_from_bag(site, masks, &faces);
            });
        } else if source.total > 256 {
            self.times(left, count, site, &mut |this| {
                this.fixed_piece(weights);
                this.w().i32_wrap_i64();
                this.add_drawn(site, &hands, &faces);
            });
        } else {
            self.roll_pieces(at, site, left, count);
        }
    }

    /// Adds the piece whose face is on the stack. One that goes back need not wait for a table.
    fn add_from_bag(&mut self, site: Site, masks: Locals, faces: &[Lot]) {
        self.w().i32_wrap_i64();
        let (face, running) =
            (self.keep(I32), self.running_by_class(&self.program.sources[site.source]));
        for (view, locals) in
            self.layout.views[site.draw].clone().iter().zip(self.hands[site.draw].clone())
        {
            if view.width != 2 || *view != running {
                self.add_to_view(view, locals, face, faces);
                continue;
            }
            for (own, mask) in locals.zip(masks.clone()) {
                self.w().local_get(own).local_get(mask).i16x8_sub().local_set(own);
            }
        }
    }

    /// What a hand would add to a bag's running weights.
    fn running_by_class(&self, source: &Source) -> View {
        let view = View::of_bag(source);
        let adds = self.faces_by_class(source).into_iter();
        View {
            adds: adds.map(|face| face.map_or((0..0, 0), |face| view.adds[face].clone())).collect(),
            ..view
        }
    }

    fn faces_by_class(&self, source: &Source) -> Vec<Option<usize>> {
        let mut faces = vec![None; self.program.families[source.family].classes.len()];
        source.faces.iter().enumerate().for_each(|(face, it)| faces[it.0 as usize] = Some(face));
        faces
    }

    /// Adds to a site's hand as often as a local says, which may be known to be `count`.
    fn times(
        &mut self,
        left: Local,
        count: Option<i64>,
        site: Site,
        add: &mut dyn FnMut(&mut Self),
    ) {
        let is_small = !site.adds && fixed_small(count);
        let mut body = |this: &mut Self| {
            add(this);
            if !is_small {
                this.check_hand(site.draw);
            }
        };
        match count {
            Some(count @ ..=MOST_UNROLLED) => (0..count).for_each(|_| body(self)),
            _ => self.count_down(left, &mut body),
        }
    }

    /// One byte decides several pieces, so tables by that byte have all that they add.
    fn roll_pieces(&mut self, at: usize, site: Site, left: Local, count: Option<i64>) {
        let source = &self.program.sources[site.source];
        let (total, at_once) = (i64::from(source.total), i64::from(self.program.plans[at].at_once));
        let faces = faces_by_roll(&mut source.faces.iter().map(|face| face.1));
        let hands = self.renamed_by(at, site);
        let kept = |pieces: i64| kept_bytes(total.pow(pieces as u32));
        let lots = |pieces: i64| {
            let (faces, share) = (&faces, 256 / total.pow(pieces as u32));
            (0..256).map(move |byte| -> Lot {
                let face = |place| faces[(byte / share / total.pow(place) % total) as usize];
                (0..pieces as u32).map(|place| (source.faces[face(place) as usize].0, 1)).collect()
            })
        };
        let Some(count) = count else {
            let lots: Vec<_> = (1..=at_once).flat_map(lots).collect();
            return self.repeat_while(left, &mut |this| {
                this.w().local_get(left).i64_const(at_once);
                this.w().local_get(left).i64_const(at_once).i64_lt_u().select();
                let pieces = this.keep(I64);
                this.w().local_get(left).local_get(pieces).i64_sub().local_set(left);
                this.w().local_get(pieces).i32_wrap_i64().i32_const(1).i32_sub();
                let others = this.keep(I32);
                this.w().local_get(others);
                this.look_up(&mut (1..=at_once).map(kept));
                let byte = this.byte_below(0);
                this.w().local_get(others).i32_const(8).i32_shl().local_get(byte).i32_add();
                this.add_drawn(site, &hands, &lots);
                this.check_hand(site.draw);
            });
        };
        for (pieces, times) in [(at_once, count / at_once), (count % at_once, 1)] {
            if pieces * times > 0 {
                let (lots, left): (Vec<_>, _) = (lots(pieces).collect(), self.constant(times));
                let site = Site { adds: site.adds || !fixed_small(Some(count)), ..site };
                self.times(left, Some(times), site, &mut |this| {
                    this.w().i64_const(kept(pieces));
                    let byte = this.byte_below(kept(pieces));
                    this.w().local_get(byte);
                    this.add_drawn(site, &hands, &lots);
                });
            }
        }
    }

    /// Pushes the row that a typed table comes to.
    pub fn table_row(&mut self, at: usize) {
        let Op::Table { weights, chances, .. } = &self.program.ops[at] else { return };
        if chances.is_empty() {
            return self.fixed_piece(weights);
        }
        let chance = Chance::Weighed(View::running(chances.len(), u32::MAX.into()));
        let ([inputs, _], given) = (self.cells_of_step(at), self.constant(UNBEGUN));
        let task = Task::Step { at, outputs: Vec::new(), chance: chance.clone() };
        let mut answer = self.ask(task, Some(given), inputs);
        let weights = self.receive_weights(&mut answer, &chance);
        self.outcome(&chance, weights);
    }

    pub fn put(&mut self, count: &Code, thing: Result<usize, Cell>, source: usize) {
        let source = &self.program.sources[source];
        let (view, bag) =
            (View::of_bag(source), self.cells[source.out.unwrap_or_default()].clone());
        self.number_as(count, Kind::STORED);
        let count = self.keep(I64);
        self.require_up_to(count, i16::MAX.into());
        // A piece that the bag does not list is too heavy for it.
        let weight = |face: Option<usize>| if face.is_some() { 1 } else { 1 << 32 };
        let size = View::total(&mut self.faces_by_class(source).into_iter().map(weight));
        let running = self.running_by_class(source);
        let [size, vectors] = [size, running]
            .map(|view| self.view_of_thing(thing.map(|it| source.classes[it]), view));
        self.w().local_get(size.start).local_get(count).i64_mul();
        self.w().local_get(bag.start).i64_add().local_set(bag.start);
        self.require_up_to(bag.start, view.most());
        for (own, more) in (bag.start + 1..).zip(vectors) {
            let mut w = self.w();
            w.local_get(own).local_get(more).local_get(count).i32_wrap_i64();
            if view.width == 2 {
                w.i16x8_splat().i16x8_mul()
            } else {
                w.i32x4_splat().i32x4_mul()
            };
            self.add_lanes(view.width);
            self.w().local_set(own);
        }
    }

    /// Of one piece of a class, or of a hand.
    fn view_of_thing(&mut self, thing: Result<u32, Cell>, view: View) -> Locals {
        if let Err(hand) = thing
            && let Shape::Hand(draw) = self.layout.shapes[hand]
        {
            return self.view(draw, view);
        }
        let (locals, mut bytes) = (self.locals_for(view.size()), Vec::with_capacity(VECTOR));
        view.write(&mut thing.into_iter().map(|class| (class, 1)), &mut bytes);
        self.assign(locals.clone(), &bytes);
        locals
    }
}

/// Whether so many pieces cannot fill a lane.
fn fixed_small(count: Option<i64>) -> bool {
    count.is_some_and(|count| count <= i8::MAX.into())
}
