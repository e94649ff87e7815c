use crate::{gallery, tree};
use chancelab::engine::Engine;
use chancelab::games::GALLERY;
use chancelab::model::Setup;
use chancelab::rules::{Event, prose, replay};
use chancelab::text::{Language, Message, set_language};

fn worded(messages: Vec<Message>) -> Vec<String> {
    messages.into_iter().map(Message::worded).collect()
}

const STAGES: &str = "unit dollars\ncost 2\nroll 2 dice as throw\nif sum of throw is not 7: stop
draw 2 cards as hand\nprizes, first that matches:\n  count of face in hand is 2: pay 52";

#[test]
fn a_game_of_stages_reads_as_sentences() {
    assert_eq!(
        worded(prose::rules(&tree(STAGES))),
        [
            "You stake $2 to play.",
            "First, roll 2 dice and call the result “throw”.",
            "Next, if the sum of “throw” is not 7, the play ends.",
            "Next, draw 2 cards from the deck, without replacement, and call the result “hand”.",
            "Finally, only the first of these prizes that applies is paid.",
            "… if the count of face cards in “hand” is 2, win $52.",
            "The house keeps your stake, so your net gain is what you win minus what you staked.",
        ]
    );
}

#[test]
fn french_translates_the_words_of_cards_but_not_a_students_own() {
    set_language(Language::Fr);
    let cards = worded(prose::rules(&tree("draw 1 card as top\nif top is red: pay 1")));
    assert!(cards[2].contains("est rouge"), "{cards:?}");
    let ducks = worded(prose::rules(&tree(gallery("duck-pond")))).concat();
    assert!(ducks.contains("red") && !ducks.contains("rouge"), "{ducks}");
}

#[test]
fn french_names_a_coins_sides_and_a_cards_suit_in_play_and_in_results() {
    set_language(Language::Fr);
    let flip = "flip 1 coin as jet";
    let events = replay(&Setup::designed(flip), &[1]).unwrap().events;
    assert!(
        matches!(&events[0], Event::Drew { pieces, .. } if pieces[0].message().worded() == "pile")
    );
    let called = tree("choose pari from heads, tails\nflip 1 coin as jet");
    assert!(worded(prose::rules(&called)).concat().contains("face ou pile"));
    let labels = |rules: &str, result: &str| {
        let theory = Engine::default().theory(&Setup::designed(rules).with_result(result)).unwrap();
        theory.rows.iter().map(|row| row.outcome.label().worded()).collect::<Vec<_>>()
    };
    assert_eq!(labels(flip, "jet"), ["face", "pile"]);
    assert_eq!(labels("coin own: heads, tails\nflip 1 own as jet", "jet"), ["heads", "tails"]);
}

#[test]
fn it_says_whether_the_stake_comes_back() {
    let returned = worded(prose::rules(&tree("cost 1\npay 3 and return stake")));
    assert_eq!(returned[1], "In each play, win 3 and get your stake back.");
    assert!(returned[2].starts_with("Your stake comes back only where"));
    let free = worded(prose::rules(&tree("pay -3")));
    assert_eq!(free, ["The game is free to play.", "In each play, lose 3."]);
}

#[test]
fn brackets_keep_the_meaning() {
    let read = |text: &str| prose::rules(&tree(text)).remove(1).worded();
    assert_eq!(read("pay (1 + 2) * 3 - (4 - 5)"), "In each play, win (1 + 2) × 3 − (4 − 5).");
    assert_eq!(
        read("if 1 is 1 and 2 is 2 or 3 is 3: stop"),
        "In each play, if (1 is 1 and 2 is 2) or 3 is 3, the play ends."
    );
    assert_eq!(
        read("repeat 2 times:\n  if 1 is 1:\n    pay 1\n    stop\n  pay 2"),
        "In each play, repeat 2 times: if 1 is 1, (win 1; the play ends); win 2."
    );
}

#[test]
fn materials_name_each_piece_of_equipment_and_prize() {
    let materials = worded(prose::materials(&tree(gallery("duck-pond"))));
    assert_eq!(materials[0], "A die, “d4”, with the faces 1 to 4 (2 of these)");
    assert_eq!(
        materials[1],
        "A bag, “pond”, that holds red (× 3), blue (× 5), green (× 7) and black (× 10)"
    );
    assert!(materials[2].contains("“Three red”"));
}

#[test]
fn every_game_of_the_gallery_reads_in_both_languages() {
    for language in [Language::En, Language::Fr] {
        set_language(language);
        for &(id, text) in GALLERY {
            let rules = tree(text);
            let mut all = [prose::rules(&rules), prose::materials(&rules)].concat();
            all.extend(rules.strategies.iter().map(|line| prose::strategy(&rules, &line.item)));
            for line in worded(all) {
                assert!(!line.contains(['{', '}']) && !line.contains("prose-"), "{id}: {line}");
            }
        }
    }
}
