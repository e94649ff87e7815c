//! A probability tree as a picture, for a document.

use super::pen::{Anchor, LINE, Pen, Spot, text_width, wrapped};
use super::{FINENESS, Palette};
use crate::{Branch, Ink, Tree};
use plotters::coord::Shift;
use plotters::prelude::{DrawingArea, DrawingBackend};

/// A deeper tree grows downwards, like an outline, since its columns would be too narrow.
const MOST_COLUMNS: usize = 4;
const WIDTH: f64 = 760.0;
const TIP_WIDTH: f64 = 170.0;
const INDENT: f64 = 20.0;
const GAP: f64 = 8.0;

/// All lengths are in CSS pixels.
#[derive(Default)]
pub struct TreeFrame {
    pub width: f64,
    pub height: f64,
    lines: Vec<Vec<Spot>>,
    /// Each is centred on the height of its spot. Probabilities are marked.
    words: Vec<(Spot, Vec<String>, bool)>,
}

fn depth(branches: &[Branch]) -> usize {
    branches.iter().map(|branch| 1 + depth(&branch.children)).max().unwrap_or(0)
}

impl TreeFrame {
    pub fn new(tree: &Tree) -> Self {
        let mut frame = Self { width: WIDTH, height: GAP, ..Self::default() };
        match depth(&tree.branches) {
            columns @ 1..=MOST_COLUMNS => {
                frame.spread(&tree.branches, 2.0, (WIDTH - TIP_WIDTH) / columns as f64);
            }
            _ => frame.outline(&tree.branches, (2.0, GAP)),
        }
        frame
    }

    /// Lays out a fork from left to right, and gives the height of its root.
    fn spread(&mut self, branches: &[Branch], left: f64, column: f64) -> f64 {
        let chances: Vec<_> = branches.iter().map(|it| it.probability.to_string()).collect();
        let reach = chances.iter().map(|it| text_width(it)).fold(0.0, f64::max) + 2.0 * GAP + 6.0;
        let (room, mut heights) = ((column - reach - GAP).max(40.0), Vec::new());
        for (branch, chance) in branches.iter().zip(chances) {
            let (label, top) = (wrapped(&branch.label.to_string(), room, 6), self.height);
            let mut y = match branch.children[..] {
                [] => 0.0,
                _ => self.spread(&branch.children, left + column, column),
            };
            let tip = self.tip(branch);
            self.height =
                self.height.max(top + label.len().max(tip.len()).max(2) as f64 * LINE + GAP);
            if branch.children.is_empty() {
                y = top.midpoint(self.height);
            }
            let end =
                left + reach + label.iter().map(|it| text_width(it)).fold(0.0, f64::max) + 4.0;
            let onward = if branch.children.is_empty() { WIDTH - TIP_WIDTH } else { left + column };
            self.lines.push(vec![(end.min(onward), y), (onward, y)]);
            self.words.push(((left + GAP + 4.0, y - LINE / 2.0), vec![chance], true));
            self.words.push(((left + reach, y), label, false));
            self.words.push(((WIDTH - TIP_WIDTH + GAP, y), tip, false));
            heights.push(y);
        }
        let root = heights[0].midpoint(heights[heights.len() - 1]);
        let twig = |&y: &f64| vec![(left, root), (left + GAP, y), (left + reach - 3.0, y)];
        self.lines.extend(heights.iter().map(twig));
        root
    }

    fn outline(&mut self, branches: &[Branch], (left, from): Spot) {
        for branch in branches {
            let chance = branch.probability.to_string();
            let start = left + INDENT + text_width(&chance) + GAP;
            let label = wrapped(&branch.label.to_string(), WIDTH - TIP_WIDTH - start, 3);
            let tip = self.tip(branch);
            let height = label.len().max(tip.len()).max(1) as f64 * LINE + GAP;
            let y = self.height + height / 2.0;
            self.height += height;
            self.lines.push(vec![(left, from), (left, y), (left + INDENT - 4.0, y)]);
            self.words.push(((left + INDENT, y), vec![chance], true));
            self.words.push(((start, y), label, false));
            self.words.push(((WIDTH - TIP_WIDTH + GAP, y), tip, false));
            self.outline(&branch.children, (left + INDENT + 4.0, y + LINE / 2.0));
        }
    }

    fn tip(&self, branch: &Branch) -> Vec<String> {
        let Some((result, chance)) = &branch.end else { return Vec::new() };
        let mut lines = wrapped(&result.to_string(), TIP_WIDTH - GAP, 4);
        lines.push(format!("P = {chance}"));
        lines
    }

    pub fn fine_size(&self) -> (u32, u32) {
        ((self.width * FINENESS) as u32, (self.height * FINENESS) as u32)
    }

    /// Dark on white.
    pub fn draw(&self, area: &DrawingArea<impl DrawingBackend, Shift>) {
        let pen = Pen::new(area, 1.0, &Palette::LIGHT);
        pen.fill((0.0, 0.0), (self.width, self.height), pen.palette.paper);
        self.lines.iter().for_each(|line| pen.line(line, 1.25, pen.palette.muted));
        for ((x, y), lines, is_chance) in &self.words {
            let colour =
                if *is_chance { pen.palette.of(Ink::Theoretical) } else { pen.palette.text };
            for (line, place) in lines.iter().zip(0..) {
                let down = (f64::from(place) - (lines.len() as f64 - 1.0) / 2.0) * LINE;
                pen.text(line, (*x, y + down), Anchor::Left, colour);
            }
        }
    }
}
