//! The Payouts tab of a designed game: its prizes in the editor that every game shares.

use crate::designer::form;
use crate::engine::{self, Background, use_task};
use crate::game::{history, link, pickers, settings, simulate, trouble};
use crate::ui::{self, PayoutEditor, PayoutRow};
use crate::{GameProps, Tab, figure};
use chancelab_core::math::Fraction;
use chancelab_core::model::Setup;
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use language::edit::{has_stake, payments, set_amount};
use language::syntax::{Expr, Rules, Step};
use studies::design::{Prizes, Suggest};
use yew::prelude::*;

/// The rules as they were before any payout was changed.
#[derive(Default)]
struct Original(Option<Rules>);

impl Original {
    /// Any change but to an amount makes another game, whose payouts are then the original ones.
    fn of(&mut self, setup: &Setup) -> Option<String> {
        let now = language::parse(setup.rules.as_ref()?).ok()?;
        let mut reverted = now.clone();
        for (place, paid) in self.0.iter().flat_map(payments).enumerate().take(payments(&now).len())
        {
            set_amount(&mut reverted, place, &paid.item.amount);
        }
        self.0.take_if(|original| language::print(original) != language::print(&reverted));
        let original = language::print(self.0.get_or_insert(now.clone()));
        // Reset leaves a student's own layout of the text alone while nothing has changed.
        if original == language::print(&now) { setup.rules.clone() } else { Some(original) }
    }
}

#[component]
pub fn Payouts(game: &GameProps) -> Html {
    let setup = &game.setup;
    let original =
        Setup { rules: ui::kept::<Original>(&game.scope).borrow_mut().of(setup), ..setup.clone() };
    let (now, before) =
        (use_task(Some(Prizes(setup.clone()))), use_task(Some(Prizes(original.clone()))));
    // What came of a suggestion, with the rules that it is true of.
    let suggested = use_state(|| None::<(Option<String>, Result<Message, Message>)>);
    let search = use_memo(setup.clone(), |_| std::cell::Cell::new(None::<Background>));
    let text = setup.rules.clone().unwrap_or_default();
    let Ok(tree) = language::parse(&text) else {
        return Html::default();
    };
    let own_settings =
        (!games::declared(setup).settings.is_empty()).then(|| settings::fields(game, None));
    if payments(&tree).is_empty() {
        return html! {
            <>{ own_settings }{ ui::empty(t!("design-no-prizes")) }{ link(game, Tab::Design, t!("design-go-fix")) }</>
        };
    }
    let sheet = now.output.as_ref().or(now.last_good.as_ref()).filter(|_| now.error.is_none());
    let row = |(place, (label, amount)): (usize, (Message, &Expr))| {
        let chances = sheet.and_then(|sheet| sheet.chances.get(place).cloned());
        let payout = match amount {
            Expr::Number(amount) => Message::from(amount).worded(),
            calculated => language::print_expr(&tree, calculated),
        };
        let mut figures = chances.unwrap_or_else(|| ["–".into(), "–".into()]).to_vec();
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
        Callback::from(move |edge: Fraction| {
            let (change, setup, suggested) = (change.clone(), setup.clone(), suggested.clone());
            search.set(Some(Background::spawn(async move {
                match engine::run(Suggest { setup: setup.clone(), edge }).await {
                    Ok((text, said)) => {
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
            [name.clone(), earlier(name).map_or("–".into(), |fact| fact.1), value.clone()]
        })
        .collect();
    let suggestion = suggested.as_ref().filter(|(rules, _)| *rules == setup.rules);
    html! {
        <>
            <div class="stack">
                if let Some(error) = &now.error { { trouble(game, error) } }
                if let Some(sheet) = sheet { { figure::blocks(&sheet.remarks) } }
            </div>
            <>{ own_settings }</>
            <div class="design-payouts">
                <PayoutEditor headings={(msg!("design-prize-column"), msg!("design-pays-column"))} {rows}
                    figures={vec![msg!("design-probability"), msg!("design-percent"),
                        msg!("design-stake")]}
                    {on_payout} {on_suggest} {before_and_after} history={history::buttons(game)}
                        locked={game.locked}
                    on_reset={game.on_change.reform(move |()| original.clone())}>
                    if !game.locked { { pickers::strategy(game) } }
                    if let Some((_, said)) = suggestion {
                        { said.as_ref().map_or_else(ui::error, ui::note) }
                    }
                </PayoutEditor>
            </div>
            if let Some(sheet) = sheet {
                { figure::blocks(&sheet.working) }
                <h2>{ t!("design-day") }</h2>
                <simulate::GameDayPanel setup={setup.clone()} />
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
