use crate::common::seeded;
use crate::draw;
use lessons::prize_draw::{Lever, Means, Price, Pricing};
use proptest::prelude::*;
use studies::engine::{Engine, Task};

fn price(cap: &str, lever: Lever, target: f64) -> Price {
    let setup = draw(&[]).with_strategy(cap);
    Pricing { setup, lever, target }.run(&mut Engine::default()).unwrap()
}

#[test]
fn solves_for_each_lever() {
    let set =
        |cap, lever, target, name: &str| price(cap, lever, target).setup.unwrap().set[name].clone();
    // 11.65 billion over 100 entries.
    assert_eq!(set("picks:0", Lever::Entry, 10_000.0, "entry"), "11650");
    // (12,675,603,445 / 10,000 − 900,000) over 80 picks.
    assert_eq!(set("picks:1", Lever::PickFee, 10_000.0, "pick-fee"), "4595");
    // The rewards give 5 billion and the shop 6.65 billion.
    let halved = "1:22500000,2:50000000,5:150000000,10:325000000,30:1000000000";
    assert_eq!(set("picks:0", Lever::Shop, 9_250.0, "shop"), halved);
    assert_eq!(set("picks:0", Lever::AllValues, 23.3e9 / 9e5, "reward"), "500000000");
}

#[test]
fn says_why_no_price_reaches_a_target() {
    let refusals = [
        ("picks:0", Lever::PickFee, 10_000.0, "No pick is ever bought"),
        ("picks:1", Lever::PickFee, 20_000.0, "a KRW buys only 14,084.00"),
        ("picks:0", Lever::Shop, 5_000.0, "the reward alone gives 5,555.56"),
        ("picks:0", Lever::Entry, 1e12, "under 1 KRW"),
        ("picks:0", Lever::Entry, 1e-30, "over 1 billion KRW"),
        ("picks:0", Lever::AllValues, 1e100, "larger than"),
    ];
    for (cap, lever, target, why) in refusals {
        let Price { sentence, setup } = price(cap, lever, target);
        assert!(setup.is_none() && sentence.to_string().contains(why), "{sentence}");
    }
    let free = Pricing { setup: draw(&[]), lever: Lever::Entry, target: 0.0 };
    assert!(free.run(&mut Engine::default()).is_err());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_price_meets_its_target(
        cap in 1..5_u32,
        lever in prop::sample::select(vec![Lever::Entry, Lever::PickFee, Lever::Shop, Lever::AllValues]),
        target in 6_000.0..14_000.0,
    ) {
        let setup = price(&format!("picks:{cap}"), lever, target).setup.unwrap();
        let reached = Means::of(&Engine::default(), &setup).unwrap().per_krw().unwrap();
        prop_assert!((reached / target - 1.0).abs() < 1e-4, "{reached}");
    }
}
