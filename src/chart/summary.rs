//! A chart in words and as a table, for those who cannot see it or want its numbers.

use super::{Axis, Chart, Format, Point, Scale, Series, Shape, Table, joined};
use chancelab_core::msg;
use chancelab_core::text::Message;

impl Axis {
    pub fn value(&self, value: f64) -> Message {
        match (&self.scale, self.format) {
            (Scale::Categories(names), _) => names.get(value as usize).cloned().unwrap_or_default(),
            (Scale::Bins(width), _) => msg!("chart-bin", low = value, high = value + width),
            (_, Format::Percent) if (0.0..=1.0).contains(&value) => Message::chance(value),
            (_, Format::Percent) => Message::percent(value, 2),
            (_, Format::Number) => value.into(),
        }
    }
}

impl Series {
    fn drawn(&self) -> impl Iterator<Item = &Point> {
        self.points.iter().filter(|point| point.y.is_finite())
    }
}

impl Chart {
    /// Every x that has a point, in order.
    pub fn places(&self) -> Vec<f64> {
        let points = self.series.iter().flat_map(|series| &series.points);
        let mut places: Vec<_> = points.map(|point| point.x).filter(|x| x.is_finite()).collect();
        places.sort_by(f64::total_cmp);
        places.dedup();
        places
    }

    /// What a series says at `x`, if anything.
    pub fn reading(&self, series: &Series, x: f64) -> Option<Message> {
        let said = |point: &Point| {
            let value = self.y.value(point.y);
            let Some((low, high)) = point.range else { return value };
            let range = msg!("chart-range", low = self.y.value(low), high = self.y.value(high));
            match series.shape {
                Shape::Band | Shape::Cells if low == high => value,
                Shape::Band | Shape::Cells => range,
                _ => Message::Joined(vec![value, " (".into(), range, ")".into()]),
            }
        };
        let mut all: Vec<_> = series.drawn().filter(|point| point.x == x).map(said).collect();
        if all.len() > 1 { Some(Message::List(all)) } else { all.pop() }
    }

    pub fn table(&self) -> Table {
        let names = self.series.iter().map(|series| series.name.clone());
        let row = |x: f64| {
            let readings = self.series.iter().map(|one| self.reading(one, x).unwrap_or_default());
            std::iter::once(self.x.value(x)).chain(readings).collect()
        };
        Table {
            sources: self.sources.clone(),
            note: self.note.clone(),
            ..Table::new(
                self.title.clone(),
                std::iter::once(self.x.label.clone()).chain(names).collect(),
                self.places().into_iter().map(row).collect(),
            )
        }
    }

    /// The same for a spreadsheet, which needs each end of a range in a cell of its own.
    pub fn numbers(&self) -> Table {
        let (mut table, places) = (self.table(), self.places());
        for (nth, series) in self.series.iter().enumerate().rev() {
            if series.shape == Shape::Cells || series.points.iter().all(|at| at.range.is_none()) {
                continue;
            }
            let (name, column) = (&series.name, nth + 1..nth + 2);
            let skipped = usize::from(series.shape == Shape::Band);
            let names = [
                name.clone(),
                msg!("chart-low-end", name = name),
                msg!("chart-high-end", name = name),
            ];
            table.columns.splice(column.clone(), names.into_iter().skip(skipped));
            for (row, &x) in table.rows.iter_mut().zip(&places) {
                let point = series.drawn().find(|point| point.x == x);
                let (low, high) = point.and_then(|point| point.range).unzip();
                let values = [point.map(|point| point.y), low, high].into_iter().skip(skipped);
                row.splice(
                    column.clone(),
                    values.map(|y| y.map(Message::from).unwrap_or_default()),
                );
            }
        }
        table
    }

    /// A few sentences: the axes, each series' peak or course, and the marks.
    pub fn summary(&self) -> Message {
        let axes = msg!("chart-summary", title = &self.title, x = &self.x.label, y = &self.y.label);
        let series = self.series.iter().filter_map(|series| self.course(series));
        let marks = self.marks.iter().map(|mark| msg!("chart-summary-mark", label = &mark.label));
        joined(std::iter::once(axes).chain(series).chain(marks), " ")
    }

    fn course(&self, series: &Series) -> Option<Message> {
        let by_height = |low: &&Point, high: &&Point| low.y.total_cmp(&high.y);
        let at = |point: &Point| {
            msg!("chart-summary-at", y = self.y.value(point.y), x = self.x.value(point.x))
        };
        let (name, points) = (&series.name, series.drawn().copied().collect::<Vec<_>>());
        let highest = at(points.iter().rev().max_by(by_height)?);
        let lowest = at(points.iter().min_by(by_height)?);
        let extremes =
            msg!("chart-summary-extremes", name = name, highest = highest, lowest = lowest);
        match series.shape {
            Shape::Band | Shape::Cells | Shape::Path => None,
            Shape::Line => {
                Some(joined([extremes, msg!("chart-summary-end", last = at(points.last()?))], " "))
            }
            _ => Some(extremes),
        }
    }
}
