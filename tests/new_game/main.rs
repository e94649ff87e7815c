//! A game is one file and one line in the list. This one is known only to this test.

mod lantern;

use chancelab_core::math::Fraction;
use chancelab_core::model::{Play, Setup};
use chart::Block;
use jobs::{Request, run};
use report::{Document, WorkOut};
use serde_json::{Value, json};
use studies::data::{Import, Upload};
use studies::engine::{Engine, Task};
use studies::working::working;
use work::{KeptRun, Project, Section, file};

fn ask(request: Value) -> Result<Value, String> {
    let reply = Request::from_json(&request.to_string()).and_then(|request| run(&request));
    reply.map(|reply| serde_json::from_str(&reply.to_json()).unwrap()).map_err(|it| it.to_string())
}

fn said(blocks: &[Block]) -> String {
    let words = |block: &Block| match block {
        Block::Table(table) => table.lines().flatten().map(|cell| format!("{cell}|")).collect(),
        Block::Facts(facts) => {
            facts.iter().map(|(name, value)| format!("{name}: {value}|")).collect()
        }
        Block::Lead(words) | Block::Paragraph(words) | Block::Formula(words) => format!("{words}|"),
        Block::Details(_, inside) => said(inside),
        Block::Tree(_) => "a tree|".to_owned(),
        _ => String::new(),
    };
    blocks.iter().map(words).collect()
}

#[test]
fn it_is_played_analysed_simulated_recorded_and_reported() {
    games::list(lantern::declare());
    let (mut engine, setup) = (Engine::default(), Setup::named("lantern"));

    let play = Play::replay(games::episode(&setup).unwrap(), &[0, 1]).unwrap();
    assert_eq!(play.outcome().unwrap().value(), Some(&Fraction::from(1)));

    // It is lit with chance 1 − (2/3)² = 5/9, so the mean is 5/9 × prize − 2.
    let exact =
        |prize| ask(json!({ "job": "exact", "game": "lantern", "set": { "prize": prize } }));
    assert_eq!(exact("3").unwrap()["mean_fraction"], "-1/3");
    assert_eq!(exact("1,000").unwrap()["mean_fraction"], "4982/9");
    assert!(exact("0").unwrap_err().contains("from 1 to 1,000"));
    let worked = said(&working(&mut engine, &setup).unwrap());
    assert!(["a tree", "5/9", "4/9"].iter().all(|part| worked.contains(part)), "{worked}");

    let tally = engine.simulate(&setup, 7, 90_000).unwrap();
    assert!((tally.mean().unwrap() + 1.0 / 3.0).abs() < 0.02);

    let upload = Upload::typed("net\n1\n-2\n-2\n1\n-2".into());
    let import = Import { setup: setup.clone(), upload, choices: Default::default() };
    let plays = import.run(&mut engine).unwrap().plays.unwrap();
    assert_eq!((plays.plays(), plays.house_profit()), (5, 4.into()));

    let mut project = Project::default();
    project.set_setup(setup.clone());
    project.set_subject("lantern");
    project.data.push(plays);
    project.keep_run(KeptRun::new(&setup, 7, &tally));
    let project = file::read(&file::write(&project)).unwrap();
    let document =
        Document::new(&project.report, &WorkOut::of(&project).run(&mut engine).unwrap(), false);
    let chapter =
        |section| said(&document.chapters.iter().find(|it| it.section == section).unwrap().blocks);
    for (section, expected) in [
        (Section::Theoretical, "5/9"),
        (Section::Outcomes, "a tree"),
        (Section::ExpectedValue, "−1/3"),
        (Section::Comparison, "−2|3|60%"),
        (Section::Simulations, "90,000"),
    ] {
        assert!(chapter(section).contains(expected), "{section:?}: {}", chapter(section));
    }
}
