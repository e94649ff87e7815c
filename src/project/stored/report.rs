//! The student's part of the report. Version 2 of the project file only adds to version 1's.

use super::mirror::{Mirror, names, record};
use super::v1::Setup;
use crate::project;
use crate::studies::lab;
use std::collections::BTreeMap;

record! {
    #[derive(Default)] #[serde(default, deny_unknown_fields)]
    Report = project::Report {
        title: String, author: String, course: String, date: String,
        texts: BTreeMap<Section, String>, order: Vec<Section>, left_out: Vec<Section>,
        pictures: Vec<Picture>, paper: Paper, reviewed: Vec<Review>,
    }
}

names! {
    Section = project::Section {
        Description, Materials, Rules, Cost, Data, Winnings, Theoretical, Experimental, ExpectedValue,
        Outcomes, Comparison, Model, Simulations, Strategy, Studies, Discussion, Reflections, Conclusions,
    }
}

record! {
    #[serde(deny_unknown_fields)]
    Picture = project::Picture { section: Section, caption: String, width: u32, height: u32, jpeg: String }
}

names!(
    #[derive(Default)]
    Paper = project::Paper {
        #[default]
        Letter,
        A4
    }
);

names! {
    Review = project::Review { Headings, Terminology, Neatness, Writing, Organisation, Creativity, Graphs }
}

record! {
    #[serde(deny_unknown_fields)]
    KeptStudy = project::KeptStudy { title: String, study: Study }
}

record! {
    #[serde(deny_unknown_fields)]
    Study = lab::Study { setup: Setup, inquiry: Inquiry, options: BTreeMap<String, String> }
}

names!(Inquiry = lab::Inquiry { Sweep, Compare, Match, BestPlay, Days, Betting });
