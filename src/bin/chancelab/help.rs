//! The built-in games, as each declares itself.

use chancelab_core::model::{Declaration, Kind, OPTIMAL, Setup};

pub fn games() -> String {
    format!("Built-in games:\n{}", games::all().iter().map(game).collect::<String>())
}

fn game(game: &Declaration) -> String {
    let families: Vec<_> =
        game.families.iter().map(|it| format!("{}:{}", it.name, it.letter)).collect();
    let mut lines = vec![format!("\n  {}", game.name)];
    for setting in &game.settings {
        let values = match &setting.kind {
            Kind::Whole(allowed) => format!("{}..{}", allowed.start(), allowed.end()),
            Kind::Flag => "true|false".to_owned(),
            Kind::OneOf(options) => {
                options.iter().map(|it| &*it.name).collect::<Vec<_>>().join("|")
            }
            Kind::Strategy => format!("{}|{OPTIMAL}", families.join("|")),
            Kind::List(_) => "LIST".to_owned(),
            Kind::Number(_) => "NUMBER".to_owned(),
        };
        let (flag, label, default) =
            (format!("--set {}={values}", setting.name), &setting.label, &setting.default);
        lines.push(format!("{flag:<40} {label} [default: {default}]"));
    }
    if let Ok(usual) = games::define(&Setup::named(game.name)) {
        let named = usual.strategies().into_iter().map(|it| it.name);
        let apart = named.filter(|name| !matches!(game.member("", name), Ok(Some(_))));
        let strategies: Vec<_> = families.iter().cloned().chain(apart).collect();
        lines.extend(
            (!strategies.is_empty()).then(|| format!("--strategy {}", strategies.join("|"))),
        );
        let results: Vec<_> = usual.results().into_iter().map(|it| it.name).collect();
        lines.push(format!("--result {}", results.join("|")));
    }
    lines.join("\n    ") + "\n"
}
