//! The key to a chart's series and marks.

use super::Frame;
use super::pen::{Anchor, LINE, Pen, Spot, text_width, wrapped};
use super::series::{bar, fill_of, marker, pattern, rule};
use crate::{Chart, Shape};
use chancelab_core::text::Message;

const SWATCH: f64 = 22.0;
const GAP: f64 = 6.0;

pub(super) struct Legend {
    /// The series, then the marks: where each one's swatch starts, and its words.
    entries: Vec<(Spot, Vec<String>)>,
    pub bottom: f64,
}

impl Legend {
    pub fn new(chart: &Chart, width: f64, top: f64) -> Self {
        let unnamed = Message::default();
        let series =
            chart.series.iter().map(|it| if it.shape == Shape::Path { &unnamed } else { &it.name });
        let names = series.chain(chart.marks.iter().map(|mark| &mark.label));
        let (mut x, mut y, mut bottom) = (4.0, top, top);
        let mut entries = Vec::new();
        for name in names {
            let lines = wrapped(&name.to_string(), width - SWATCH - 2.0 * GAP, 3);
            if lines.is_empty() {
                entries.push(((x, y), lines));
                continue;
            }
            let needs =
                SWATCH + GAP + lines.iter().map(|line| text_width(line)).fold(0.0, f64::max);
            if x + needs > width {
                (x, y) = (4.0, bottom);
            }
            bottom = bottom.max(y + lines.len() as f64 * LINE + 2.0);
            entries.push(((x, y + LINE / 2.0), lines));
            x += needs + 2.0 * GAP;
        }
        Self { entries, bottom }
    }
}

pub(super) fn draw(pen: &Pen, chart: &Chart, frame: &Frame) {
    let named = frame.legend.entries.iter().enumerate().filter(|(_, entry)| !entry.1.is_empty());
    for (nth, &((x, y), ref lines)) in named {
        let stroke = [(x, y), (x + SWATCH, y)];
        let (from, to) = ((x + 4.0, y - 6.0), (x + SWATCH - 4.0, y + 6.0));
        match chart.series.get(nth) {
            Some(series) => match series.shape {
                Shape::Markers => marker(pen, (x + SWATCH / 2.0, y), 4.5, series.ink),
                Shape::Line | Shape::Path => {
                    pen.dashes(
                        &stroke,
                        pattern(chart, series.ink),
                        2.0,
                        pen.palette.of(series.ink),
                    );
                }
                Shape::Bars | Shape::Stacked => bar(pen, from, to, series),
                Shape::Band | Shape::Cells => pen.fill(from, to, fill_of(pen, series)),
            },
            None => rule(pen, stroke, &chart.marks[nth - chart.series.len()]),
        }
        for (line, words) in lines.iter().enumerate() {
            let at = (x + SWATCH + GAP, y + line as f64 * LINE);
            pen.text(words, at, Anchor::Left, pen.palette.text);
        }
    }
}
