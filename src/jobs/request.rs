use super::{Analyse, Failure, Solve};
use chancelab_core::model::{Aim, Error, Setup, read_whole};
use chancelab_core::msg;
use chancelab_core::text::Message;
use serde_json::{Map, Value};
use studies::data::{Compare, Upload};
use studies::formula::Derive;
use studies::lab::{Vary, read_values};

pub const MOST_PLAYS: u64 = 100_000_000_000;
const MOST_WORKERS: i64 = 64;
/// JavaScript has rounded a number above this before we see it.
const LARGEST_SAFE_NUMBER: f64 = 9_007_199_254_740_991.0;

const JOBS: [&str; 6] = ["exact", "solve", "simulate", "compare", "sweep", "formula"];
const KEYS: [&str; 17] = [
    "job",
    "game",
    "rules",
    "set",
    "strategy",
    "result",
    "maximise",
    "minimise",
    "plays",
    "seed",
    "workers",
    "data",
    "column",
    "mean_only",
    "vary",
    "given",
    "in",
];

/// A job for the engine, with its fields checked.
#[derive(Clone, Debug)]
pub struct Request(#[doc(hidden)] pub Job);

#[derive(Clone, Debug)]
pub enum Job {
    Exact(Analyse),
    Solve(Solve),
    Simulate(Simulation),
    Compare(Compare),
    Sweep(Vary),
    Formula(Derive),
}

impl Job {
    /// How each player is taken to play, and what they see.
    pub fn assumptions(&self) -> Vec<Message> {
        let strategy = self.setup().strategy.as_deref();
        let Ok(game) = games::describe(self.setup()) else { return Vec::new() };
        match self {
            // It plays for the result that it was asked about, so the first sentence does not hold.
            Self::Solve(_) => game.assumptions(None).into_iter().skip(1).collect(),
            _ => game.assumptions(strategy),
        }
    }

    fn setup(&self) -> &Setup {
        match self {
            Self::Exact(Analyse { setup, .. })
            | Self::Solve(Solve(setup, _))
            | Self::Simulate(Simulation { setup, .. })
            | Self::Sweep(Vary { setup, .. })
            | Self::Formula(Derive { setup, .. })
            | Self::Compare(Compare { setup, .. }) => setup,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Simulation {
    pub setup: Setup,
    pub plays: u64,
    /// Fresh, unless the request gave one.
    pub seed: u64,
    /// `None` leaves it to the machine.
    pub workers: Option<usize>,
}

impl Request {
    /// Reads a request such as `{"job": "exact", "game": "klackers"}`.
    pub fn from_json(json: &str) -> Result<Self, Failure> {
        let value = serde_json::from_str(json)
            .map_err(|error| Error::Refused(msg!("job-not-json", cause = error.to_string())))?;
        Ok(Self(Job::read(&value, None)?))
    }
}

impl Job {
    /// `file` stands in for the key `data` when that is bytes rather than text.
    pub fn read(request: &Value, file: Option<Upload>) -> Result<Self, Error> {
        let job = Self::of_fields(request, file)?;
        language::require_answers(job.setup(), matches!(job, Self::Solve(_))).map(|()| job)
    }

    fn of_fields(request: &Value, file: Option<Upload>) -> Result<Self, Error> {
        let fields = request.as_object().ok_or_else(|| Error::Refused(msg!("job-not-object")))?;
        if let Some(key) = fields.keys().find(|key| !KEYS.contains(&key.as_str())) {
            return Err(Error::unknown("request", key, &KEYS));
        }
        let fields = Fields(fields);
        let job = fields.required("job")?;
        if ["solve", "compare"].contains(&job.as_str()) && fields.text("given")?.is_some() {
            return Err(Error::field("given", msg!("question-not-here")));
        }
        match job.as_str() {
            "exact" => {
                let mean_only = fields.text("mean_only")?.is_some_and(|flag| flag == "true");
                Ok(Self::Exact(Analyse { setup: fields.setup()?, mean_only }))
            }
            "solve" => fields.solve().map(Self::Solve),
            "simulate" => fields.simulation().map(Self::Simulate),
            "compare" => {
                let upload = file.map_or_else(|| fields.required("data").map(Upload::typed), Ok)?;
                let (setup, column) = (fields.setup()?, fields.text("column")?);
                Ok(Self::Compare(Compare { setup, upload, column, seed: fields.seed()? }))
            }
            "formula" => Ok(Self::Formula(Derive {
                setup: fields.setup()?,
                setting: fields.required("in")?,
            })),
            "sweep" => fields.sweep().map(Self::Sweep),
            _ => Err(Error::unknown("job", &job, &JOBS)),
        }
    }
}

pub fn read_seed(typed: &str) -> Result<u64, Error> {
    typed
        .trim()
        .parse()
        .map_err(|_| Error::field("seed", msg!("job-seed", most = u64::MAX.to_string())))
}

struct Fields<'a>(&'a Map<String, Value>);

impl Fields<'_> {
    fn text(&self, key: &str) -> Result<Option<String>, Error> {
        self.0
            .get(key)
            .filter(|value| !value.is_null())
            .map(|value| as_text(key, value))
            .transpose()
    }

    fn required(&self, key: &str) -> Result<String, Error> {
        self.text(key)?.ok_or_else(|| Error::field(key, msg!("job-missing")))
    }

    fn setup(&self) -> Result<Setup, Error> {
        let mut setup = match (self.text("rules")?, self.text("game")?) {
            (Some(_), Some(game)) if games::names().contains(&game.as_str()) => {
                return Err(Error::Refused(msg!("job-game-and-rules")));
            }
            (Some(rules), _) => Setup::designed(&rules),
            (None, _) => Setup::named(&self.required("game")?),
        };
        match self.0.get("set") {
            None | Some(Value::Null) => {}
            Some(Value::Object(set)) => {
                for (name, value) in set {
                    setup.set.insert(name.clone(), as_text(name, value)?);
                }
            }
            Some(_) => return Err(Error::field("set", msg!("job-set-not-object"))),
        }
        setup = Setup { strategy: self.text("strategy")?, result: self.text("result")?, ..setup };
        if setup.question().1.is_some() {
            return Err(Error::field("result", msg!("question-one-line")));
        }
        Ok(self.text("given")?.map(|condition| setup.given(&condition)).unwrap_or(setup))
    }

    fn solve(&self) -> Result<Solve, Error> {
        let (result, aim) = match (self.text("maximise")?, self.text("minimise")?) {
            (Some(result), None) => (result, Aim::Maximise),
            (None, Some(result)) => (result, Aim::Minimise),
            _ => return Err(Error::Refused(msg!("job-solve-aim"))),
        };
        Ok(Solve(Setup { result: Some(result), strategy: None, ..self.setup()? }, aim))
    }

    /// `vary` is `"score=1..40"`, or an object with that one name.
    fn sweep(&self) -> Result<Vary, Error> {
        let typed = match self.0.get("vary") {
            Some(Value::Object(vary))
                if let [(name, values)] = vary.iter().collect::<Vec<_>>()[..] =>
            {
                format!("{name}={}", as_text("vary", values)?)
            }
            _ => self.required("vary")?,
        };
        let (name, values) =
            typed.split_once('=').ok_or(Error::field("vary", msg!("sweep-how")))?;
        let (setup, values) = (self.setup()?, read_values(values)?);
        Ok(Vary { setup, name: name.to_owned(), values, known: Vec::new() })
    }

    fn simulation(&self) -> Result<Simulation, Error> {
        let plays = read_whole("plays", &self.required("plays")?, 1..=MOST_PLAYS as i64)?;
        let workers = self.text("workers")?;
        let workers = workers.map(|typed| read_whole("workers", &typed, 1..=MOST_WORKERS));
        let fresh =
            || getrandom::u32().map_err(|_| Error::field("seed", msg!("job-no-fresh-seed")));
        Ok(Simulation {
            setup: self.setup()?,
            plays: plays as u64,
            seed: self.seed()?.map_or_else(|| fresh().map(u64::from), Ok)?,
            workers: workers.transpose()?.map(|workers| workers as usize),
        })
    }

    fn seed(&self) -> Result<Option<u64>, Error> {
        if self.0.get("seed").and_then(Value::as_f64).is_some_and(|seed| seed > LARGEST_SAFE_NUMBER)
        {
            return Err(Error::field("seed", msg!("job-seed-as-string")));
        }
        self.text("seed")?.as_deref().map(read_seed).transpose()
    }
}

/// Numbers, booleans and lists are taken as the text that the command line would give.
fn as_text(name: &str, value: &Value) -> Result<String, Error> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) => Ok(number.to_string().trim_end_matches(".0").to_owned()),
        Value::Bool(flag) => Ok(flag.to_string()),
        Value::Array(items) => {
            let items: Result<Vec<_>, _> = items.iter().map(|item| as_text(name, item)).collect();
            Ok(items?.join(","))
        }
        _ => Err(Error::field(name, msg!("job-not-text"))),
    }
}
