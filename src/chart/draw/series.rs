//! The data themselves. Each ink has its own marker, dashes and hatching, as well as its colour.

use super::Frame;
use super::pen::{Pen, Spot};
use crate::{Chart, Ink, Mark, Point, Series, Shape};
use plotters::style::{Color, RGBAColor};

const WIDEST_BAR: f64 = 72.0;
const HATCH_SPACING: f64 = 6.0;

pub(super) fn draw(pen: &Pen, chart: &Chart, frame: &Frame) {
    let sharing = chart.series.iter().filter(|series| series.shape == Shape::Bars).count();
    let slot = frame.slot_width();
    // Bands go under bars, and markers over everything.
    let layers = [
        Shape::Cells,
        Shape::Band,
        Shape::Stacked,
        Shape::Bars,
        Shape::Path,
        Shape::Line,
        Shape::Markers,
    ];
    for shape in layers {
        let layer = chart.series.iter().enumerate().filter(|(_, series)| series.shape == shape);
        for (place, (nth, series)) in layer.enumerate() {
            let shown = |point: &&Point| point.y.is_finite() && frame.shows(point.x);
            let points: Vec<_> = series.points.iter().filter(shown).collect();
            let spot = |point: &&Point| (frame.centre(point.x), frame.down(point.y));
            match shape {
                Shape::Cells => boxes(pen, frame, series, &points, slot, 0.5),
                Shape::Band if sharing > 0 => {
                    boxes(pen, frame, series, &points, slot.min(WIDEST_BAR * 1.3) * 0.92, 0.0);
                }
                Shape::Band => ribbon(pen, frame, series, &points),
                Shape::Bars | Shape::Stacked => {
                    let (place, among) =
                        if shape == Shape::Bars { (place, sharing) } else { (0, 1) };
                    let has_band = chart.series.iter().any(|series| series.shape == Shape::Band);
                    let share = if has_band { 0.62 } else { 0.84 };
                    let width = (slot * share / among as f64).clamp(1.0, WIDEST_BAR);
                    for point in points {
                        let left =
                            frame.centre(point.x) + width * (place as f64 - among as f64 / 2.0);
                        let base = stacked(chart, nth, point.x);
                        let (top, foot) = (frame.down(base + point.y), frame.down(base));
                        bar(pen, (left, top.min(foot)), (left + width, top.max(foot)), series);
                        whisker(pen, frame, left + width / 2.0, point, pen.palette.text);
                    }
                }
                Shape::Path => {
                    let spots: Vec<_> = points.iter().map(spot).collect();
                    pen.line(&spots, 1.0, pen.palette.of(series.ink).mix(0.45));
                }
                Shape::Line => {
                    for run in series.points.split(|point| !point.y.is_finite()) {
                        let spots: Vec<_> = run.iter().filter(shown).map(|it| spot(&it)).collect();
                        pen.dashes(
                            &spots,
                            pattern(chart, series.ink),
                            2.0,
                            pen.palette.of(series.ink),
                        );
                        if let [only] = spots[..] {
                            marker(pen, only, 3.0, series.ink);
                        }
                    }
                }
                Shape::Markers => {
                    let each = (frame.right - frame.left) / points.len() as f64;
                    let radius = if points.len() == 1 { 6.0 } else { (each / 2.6).clamp(2.0, 4.5) };
                    for point in points {
                        let x = frame.centre(point.x);
                        whisker(pen, frame, x, point, pen.palette.of(series.ink));
                        marker(pen, (x, frame.down(point.y)), radius, series.ink);
                    }
                }
            }
        }
    }
    for mark in chart.marks.iter().filter(|mark| mark.at.is_finite()) {
        let (x, y) = (frame.across(mark.at), frame.down(mark.at));
        match mark.vertical {
            true => rule(pen, [(x, frame.top), (x, frame.bottom)], mark),
            false => rule(pen, [(frame.left, y), (frame.right, y)], mark),
        }
    }
}

/// The height at `x` of whatever series `nth` stands on.
pub(super) fn stacked(chart: &Chart, nth: usize, x: f64) -> f64 {
    if chart.series[nth].shape != Shape::Stacked {
        return 0.0;
    }
    let below = chart.series[..nth].iter().filter(|series| series.shape == Shape::Stacked);
    below.flat_map(|series| &series.points).filter(|point| point.x == x).map(|point| point.y).sum()
}

pub(super) fn fill_of(pen: &Pen, series: &Series) -> RGBAColor {
    match (series.shape, series.ink) {
        (Shape::Band, ink) => pen.palette.of(ink).mix(0.2),
        // Neighbouring regions of a map differ in lightness, not just in hue.
        (Shape::Cells, ink @ Ink::Nth(nth)) if nth % 2 == 1 => pen.palette.tint(ink, 0.25),
        (Shape::Bars, ink @ Ink::Theoretical) => pen.palette.tint(ink, 0.3),
        (_, ink @ Ink::Neutral) => pen.palette.tint(ink, 0.45),
        (_, ink) => pen.palette.of(ink),
    }
}

/// From its top left corner to its bottom right. Theoretical bars are outlined, not solid.
pub(super) fn bar(pen: &Pen, (left, top): Spot, (right, bottom): Spot, series: &Series) {
    if series.ink == Ink::Theoretical {
        pen.fill((left, top), (right, bottom), pen.palette.of(series.ink));
        if right - left > 4.0 && bottom - top > 2.0 {
            pen.fill((left + 1.0, top + 2.0), (right - 1.0, bottom), fill_of(pen, series));
        }
        return;
    }
    pen.fill((left, top), (right, bottom), fill_of(pen, series));
    if let Ink::Nth(nth) = series.ink
        && nth % 4 > 0
    {
        // Stripes across, stripes down, or both.
        let stripes = |length: f64| {
            (1..(length / HATCH_SPACING).ceil() as u32).map(|it| f64::from(it) * HATCH_SPACING)
        };
        let paper = pen.palette.paper.mix(0.7);
        for y in stripes(bottom - top).map(|up| bottom - up).filter(|_| nth % 2 == 1) {
            pen.fill((left, y), (right, y + 1.0), paper);
        }
        for x in stripes(right - left).map(|along| left + along).filter(|_| nth % 4 > 1) {
            pen.fill((x, top), (x + 1.0, bottom), paper);
        }
    }
}

fn boxes(pen: &Pen, frame: &Frame, series: &Series, points: &[&Point], width: f64, reach: f64) {
    for point in points {
        let (x, (low, high)) = (frame.centre(point.x), point.range.unwrap_or((point.y, point.y)));
        let (top, bottom) = (frame.down(high + reach), frame.down(low - reach));
        pen.fill((x - width / 2.0, top), (x + width / 2.0, bottom), fill_of(pen, series));
    }
}

fn ribbon(pen: &Pen, frame: &Frame, series: &Series, points: &[&Point]) {
    let ranges = points.iter().filter_map(|point| Some((frame.centre(point.x), point.range?)));
    let upper = ranges.clone().map(|(x, (_, high))| (x, frame.down(high)));
    let lower = ranges.rev().map(|(x, (low, _))| (x, frame.down(low)));
    pen.polygon(&upper.chain(lower).collect::<Vec<_>>(), fill_of(pen, series));
}

fn whisker(pen: &Pen, frame: &Frame, x: f64, point: &Point, colour: RGBAColor) {
    let Some((low, high)) = point.range else { return };
    let ends = [frame.down(low), frame.down(high)];
    pen.line(&ends.map(|y| (x, y)), 1.25, colour);
    ends.iter().for_each(|&y| pen.line(&[(x - 3.0, y), (x + 3.0, y)], 1.25, colour));
}

pub(super) fn rule(pen: &Pen, ends: [Spot; 2], mark: &Mark) {
    pen.dashes(&ends, if mark.dashed { &[5.0, 4.0] } else { &[] }, 1.5, pen.palette.of(mark.ink));
}

pub(super) fn pattern(chart: &Chart, ink: Ink) -> &'static [f64] {
    const PATTERNS: [&[f64]; 8] = [
        &[],
        &[9.0, 3.0],
        &[2.0, 3.0],
        &[9.0, 3.0, 2.0, 3.0],
        &[4.0, 4.0],
        &[16.0, 4.0],
        &[2.0, 6.0],
        &[9.0, 3.0, 2.0, 3.0, 2.0, 3.0],
    ];
    let is_rival = |other: &Series| (other.shape, other.ink) == (Shape::Line, Ink::Experimental);
    match ink {
        Ink::Theoretical if chart.series.iter().any(is_rival) => PATTERNS[1],
        Ink::Nth(nth) => PATTERNS[usize::from(nth) % PATTERNS.len()],
        _ => &[],
    }
}

pub(super) fn marker(pen: &Pen, (x, y): Spot, radius: f64, ink: Ink) {
    const OUTLINES: [&[Spot]; 8] = [
        &[],
        &[(0.0, -1.25), (1.25, 0.0), (0.0, 1.25), (-1.25, 0.0)],
        &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
        &[(0.0, -1.25), (1.15, 0.85), (-1.15, 0.85)],
        &[(0.0, 1.25), (1.15, -0.85), (-1.15, -0.85)],
        &[(1.25, 0.0), (-0.85, 1.15), (-0.85, -1.15)],
        &[(-1.25, 0.0), (0.85, 1.15), (0.85, -1.15)],
        &[(-1.1, -1.1), (1.1, -1.1), (-1.1, 1.1), (1.1, 1.1)],
    ];
    let outline = match ink {
        Ink::Experimental => OUTLINES[0],
        Ink::Theoretical => OUTLINES[1],
        Ink::Nth(nth) => OUTLINES[(usize::from(nth) + 2) % OUTLINES.len()],
        Ink::Neutral => OUTLINES[3],
    };
    // A rim of paper keeps it distinct from a bar behind it.
    for (size, colour) in [(radius + 1.0, pen.palette.paper), (radius, pen.palette.of(ink))] {
        let corners: Vec<_> = outline.iter().map(|at| (x + at.0 * size, y + at.1 * size)).collect();
        match outline {
            [] => pen.disc((x, y), size, colour),
            _ => pen.polygon(&corners, colour),
        }
    }
}
