//! The Payouts tab of a designed game: its prizes in the editor that every game shares.

use crate::designer::form;
use crate::engine::{self, Background, use_task};
use crate::game::{link, meanwhile, pickers, settings, simulate, trouble};
use crate::ui::{self, PayoutEditor, PayoutRow};
use crate::{GameProps, Tab, figure};
use chancelab_core::math::Fraction;
use chancelab_core::model::Setup;
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use language::edit::{has_stake, payments, set_amount};
use language::syntax::{Expr, Rules, Step};
use studies::design::{EachBet, Prizes, Suggest, is_tabled};
use yew::prelude::*;

/// A prize as it was last seen, and what it paid when it was first seen.
struct Seen {
    label: Message,
    amount: String,
    first: Expr,
}

#[derive(Default)]
struct Original {
    seen: Vec<Seen>,
    /// Balancing can add prizes, which no earlier amount undoes: the layout that it left, and the rules before it.
    rebuilt: Option<(Rules, Option<String>)>,
}

/// The rules apart from what their prizes pay.
fn layout(rules: &Rules) -> Rules {
    let mut blank = rules.clone();
    (0..payments(rules).len()).for_each(|place| set_amount(&mut blank, place, &Expr::default()));
    blank
}

impl Original {
    /// The rules as they are, but with each prize's first amount.
    fn of(&mut self, setup: &Setup) -> Option<String> {
        let now = language::parse(setup.rules.as_ref()?).ok()?;
        let (rows, mut reverted) = (Prizes::rows(&now), now.clone());
        if let Some((left, before)) = &self.rebuilt {
            if *left == layout(&now) {
                return before.clone();
            }
            self.rebuilt = None;
            if self.seen.len() != rows.len() {
                self.seen.clear();
            }
        }
        let mut earlier = std::mem::take(&mut self.seen);
        for (place, (label, paid)) in rows.iter().enumerate() {
            let amount = language::print_expr(&now, paid);
            // A prize whose condition was reworded is known by what it pays.
            let is_reworded =
                |it: &Seen| it.amount == amount && rows.iter().all(|(label, _)| *label != it.label);
            let known = (earlier.iter().position(|it| it.label == *label))
                .or_else(|| earlier.iter().position(is_reworded));
            let first = known.map_or_else(|| (*paid).clone(), |at| earlier.remove(at).first);
            set_amount(&mut reverted, place, &first);
            self.seen.push(Seen { label: label.clone(), amount, first });
        }
        let original = Setup { rules: Some(language::print(&reverted)), ..setup.clone() };
        // Reset leaves a student's own layout of the text alone while nothing has changed, and a
        // first amount may be worked out from something that is gone.
        let is_same = original.rules == Some(language::print(&now));
        if is_same || games::describe(&original).is_err() {
            setup.rules.clone()
        } else {
            original.rules
        }
    }
}

#[component]
pub fn Payouts(game: &GameProps) -> Html {
    let setup = &game.setup;
    let original =
        Setup { rules: ui::kept::<Original>(&game.scope).borrow_mut().of(setup), ..setup.clone() };
    let now = use_task(Some(Prizes(setup.clone())));
    let is_changed = original != *setup;
    let before = use_task(is_changed.then(|| Prizes(original.clone())));
    // What came of a suggestion, with the rules that it is true of.
    let suggested = use_state(|| None::<(Option<String>, Result<Message, Message>)>);
    let search = use_memo(setup.clone(), |_| std::cell::Cell::new(None::<Background>));
    let tree = language::parse(setup.rules.as_deref().unwrap_or_default()).ok();
    let has_bets = tree.as_ref().is_some_and(is_tabled);
    let is_covered = crate::attempts::use_covered();
    let shows_bets = has_bets && !is_covered;
    let bets = use_task(shows_bets.then(|| EachBet(setup.clone())));
    let Some(tree) = tree else { return Html::default() };
    let tables = bets
        .output
        .as_ref()
        .or(bets.last_good.as_ref())
        .filter(|_| shows_bets && bets.error.is_none());
    // Each bet has its own odds, which stand beneath.
    let columns = if has_bets { 0 } else { 3 };
    let own_settings =
        (!games::declared(setup).settings.is_empty()).then(|| settings::fields(game, None));
    if payments(&tree).is_empty() {
        return html! {
            <>{ settings::tools(game, None) }{ own_settings }{ ui::empty(t!("design-no-prizes")) }{ link(game, Tab::Design, t!("design-go-fix")) }</>
        };
    }
    let sheet = now.output.as_ref().or(now.last_good.as_ref()).filter(|_| now.error.is_none());
    let row = |(place, (label, amount)): (usize, (Message, &Expr))| {
        let chances = sheet.and_then(|sheet| sheet.odds.get(place).cloned());
        let payout = match amount {
            Expr::Number(amount) => Message::from(amount).worded(),
            calculated => language::print_expr(&tree, calculated),
        };
        let mut figures =
            chances.unwrap_or_else(|| ["–"; 3].map(Message::from))[..columns].to_vec();
        figures.push(match payments(&tree)[place].item.returned {
            Some(_) => msg!("design-stake-back"),
            None => msg!("design-stake-gone"),
        });
        PayoutRow { label, payout, figures, removable: false }
    };
    let rows: Vec<_> = Prizes::rows(&tree).into_iter().enumerate().map(row).collect();
    let on_payout = {
        let (change, setup, tree) = (game.on_change.clone(), setup.clone(), tree.clone());
        Callback::from(move |(place, typed): (usize, String)| {
            let mut changed = tree.clone();
            set_amount(&mut changed, place, &read_payout(&tree, &typed)?);
            let changed = Setup { rules: Some(language::print(&changed)), ..setup.clone() };
            games::describe(&changed).map_err(|error| error.cause().clone())?;
            change.emit(changed);
            Ok(())
        })
    };

    let on_suggest = (has_stake(&tree) && now.error.is_none()).then(|| {
        let (change, setup, suggested) = (game.on_change.clone(), setup.clone(), suggested.clone());
        let start = (game.scope.clone(), layout(&tree), original.rules.clone());
        Callback::from(move |(edge, for_each_bet): (Fraction, bool)| {
            let (change, setup, suggested) = (change.clone(), setup.clone(), suggested.clone());
            let (scope, laid_out, before) = start.clone();
            search.set(Some(Background::spawn(async move {
                match engine::run(Suggest { setup: setup.clone(), edge, for_each_bet }).await {
                    Ok((text, said)) => {
                        let left = language::parse(&text).map(|rules| layout(&rules)).ok();
                        if let Some(left) = left.filter(|left| *left != laid_out) {
                            ui::kept::<Original>(&scope).borrow_mut().rebuilt =
                                Some((left, before));
                        }
                        ui::announce(&said.to_string());
                        suggested.set(Some((Some(text.clone()), Ok(said))));
                        change.emit(Setup { rules: Some(text), ..setup });
                    }
                    Err(error) => suggested.set(Some((setup.rules, Err(error.message())))),
                }
            })));
            Ok(())
        })
    });
    let earlier =
        |name: &Message| before.output.as_ref()?.facts.iter().find(|fact| fact.0 == *name).cloned();
    let before_and_after: Vec<_> = (sheet.iter().flat_map(|sheet| &sheet.facts))
        .map(|(name, value)| {
            let unknown = if before.error.is_some() || before.output.is_some() {
                "–".into()
            } else {
                value.clone()
            };
            [name.clone(), earlier(name).map_or(unknown, |fact| fact.1), value.clone()]
        })
        .collect();
    let suggestion = suggested.as_ref().filter(|(rules, _)| *rules == setup.rules);
    html! {
        <>
            <div class="stack">
                if let Some(error) = &now.error {
                    { trouble(game, error) }
                } else {
                    { meanwhile(game, &now) }
                    { ui::task_view(&now, |sheet| figure::blocks(&sheet.remarks)) }
                }
            </div>
            <>{ own_settings }</>
            <div class="design-payouts">
                <PayoutEditor headings={(msg!("design-prize-column"), msg!("design-pays-column"))} {rows}
                    figures={[&EachBet::columns()[..columns], &[msg!("design-stake")]].concat()}
                    can_balance={tables.is_some_and(|it| it.len() > 1)}
                    {on_payout} {on_suggest} {before_and_after} locked={game.locked}
                    tools={settings::tools(game, Some(game.on_change.reform(move |()| original.clone())))}>
                    if !(game.locked || has_bets && tree.has_only_a_bet()) { { pickers::strategy(game) } }
                    if let Some((_, said)) = suggestion {
                        { said.as_ref().map_or_else(ui::error, ui::note) }
                    }
                </PayoutEditor>
            </div>
            if shows_bets && now.error.is_none() {
                <div class="each-bet">{ ui::task_view(&bets, |tables| figure::blocks(tables)) }</div>
            }
            if let Some(sheet) = sheet {
                { figure::blocks(&sheet.working) }
                { ui::details(t!("design-day"), html! { <simulate::GameDayPanel setup={setup.clone()} /> }) }
            }
        </>
    }
}

/// A number, or a calculation as the text view would have it.
fn read_payout(tree: &Rules, typed: &str) -> Result<Expr, Message> {
    form::read_amount(typed).map(Expr::Number).or_else(|refusal| {
        let extended = language::parse(&format!("{}pay {typed}", language::print(tree)));
        match extended.ok().and_then(|mut rules| rules.steps.pop()).map(|line| line.item) {
            Some(Step::Pay(paid)) if !matches!(paid.amount, Expr::Number(_)) => Ok(paid.amount),
            _ => Err(refusal),
        }
    })
}
