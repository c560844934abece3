//! [`Breakpoints`]: what the client has asked for, and where that is in the machine that is running.
//!
//! They are placed again for each new machine, since a test may load several programs.

use crate::arguments::Arguments;
use crate::client::{Client, headline};
use crate::console::one_step;
use crate::memory;
use crate::sources::Sources;
use anyhow::{Context, Result, bail, ensure};
use native::FileSystem;
use runner::files::{Files, extension};
use runner::load::launch::Setup;
use runner::load::sources::{self, Source};
use runner::script::{Breakpoint, Check, DebugStep, Step};
use runner::{EditorBreakpoint, Held, Instance, Listing, SourceMap};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

const MOST_IN_GROUP: usize = 10_000;

/// The breakpoints that one request replaces.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Group {
    File(PathBuf),
    /// By its `sourceReference`.
    Listed(usize),
    Functions,
    Data,
    Instructions,
}

impl Group {
    pub fn of_source(arguments: Arguments) -> Result<Self> {
        let source = Arguments(&arguments.0["source"]);
        Ok(match source.count("sourceReference")? {
            0 => Self::File(source.text("path")?.into()),
            reference => Self::Listed(reference),
        })
    }
}

enum Place {
    /// A line of text, from 1.
    Text(usize),
    /// As it follows `break` in a step.
    Words(String),
}

struct Entry {
    group: Group,
    place: Place,
    condition: Option<String>,
    log_message: Option<String>,
    /// As the protocol describes a breakpoint.
    state: Value,
    is_reported: bool,
}

/// The lines of a text at which the machine can stop.
type Stops = BTreeMap<usize, Vec<Breakpoint>>;

#[derive(Default)]
pub struct Breakpoints {
    entries: BTreeMap<u64, Entry>,
    last_id: u64,
}

impl Entry {
    fn read(group: &Group, given: Arguments, client: &Client) -> Result<Self> {
        let place = match group {
            Group::File(_) | Group::Listed(_) => Place::Text(given.count("line")? + 1 - client.first_line()),
            Group::Functions => Place::Words(match given.optional_text("name")?.unwrap_or_default().trim() {
                name if name.parse::<u16>().is_ok() || name.starts_with("line ") => name.into(),
                name => format!("address {name}"),
            }),
            Group::Data => Place::Words(match (given.text("dataId")?, given.optional_text("accessType")?) {
                (variable, _) if variable.starts_with("change ") => variable.into(),
                (range, Some("read")) => format!("read {range}"),
                (range, _) => format!("write {range}"),
            }),
            Group::Instructions => {
                Place::Words(format!("address {}", memory::address(given, "instructionReference")?))
            }
        };
        Ok(Self {
            group: group.clone(),
            place,
            condition: given.optional_text("condition")?.map(String::from),
            log_message: given.optional_text("logMessage")?.map(String::from),
            state: Value::Null,
            is_reported: false,
        })
    }

    /// Its line of text if it has one, its places in the machine, and its condition.
    fn locate(&self, stops: &Result<Stops>) -> Result<(Option<usize>, Vec<Breakpoint>, Option<Check>)> {
        let parse = |words: &str| match one_step(&format!("break {words}"))? {
            Step::Debug(DebugStep::Break(place, condition)) => Ok((place, condition)),
            _ => bail!("this is not a breakpoint"),
        };
        let condition = self.condition.as_ref().map(|text| parse(&format!("line 1 if {text}")));
        let condition = condition.transpose().context("in the condition")?.and_then(|(_, check)| check);
        match (&self.place, stops) {
            (Place::Words(words), _) => Ok((None, vec![parse(words)?.0], condition)),
            (Place::Text(_), Err(error)) => bail!("{error:#}"),
            (&Place::Text(asked), Ok(stops)) => {
                let (&line, places) =
                    stops.range(asked..).next().context("there is no code from this line on")?;
                Ok((Some(line), places.clone(), condition))
            }
        }
    }

    /// `outcome` has the line of text, if it has one.
    fn set_state(&mut self, id: u64, outcome: Result<Option<usize>>, client: &Client) -> bool {
        let asked = if let Place::Text(line) = self.place { Some(line) } else { None };
        let line = outcome.as_ref().map_or(asked, |line| *line);
        let state = json!({
            "id": id,
            "verified": outcome.is_ok(),
            "line": line.map(|line| (line + client.first_line()).saturating_sub(1)),
            "message": outcome.err().map(|error| format!("{error:#}")),
        });
        std::mem::replace(&mut self.state, state) != self.state
    }
}

impl Breakpoints {
    /// Until [`Self::install`], a listing is taken by itself, so that the client has an answer before `launch`.
    pub fn replace(
        &mut self,
        group: &Group,
        arguments: Arguments,
        sources: &mut Sources,
        client: &Client,
    ) -> Result<()> {
        let lines: Vec<Value> = arguments.list("lines")?.map(|line| json!({ "line": line.0 })).collect();
        let mut given: Vec<Arguments> = arguments.list("breakpoints")?.collect();
        if arguments.0["breakpoints"].is_null() {
            given.extend(lines.iter().map(Arguments));
        }
        ensure!(given.len() <= MOST_IN_GROUP, "one request may set {MOST_IN_GROUP} breakpoints at most");
        let entries: Vec<Entry> =
            given.into_iter().map(|one| Entry::read(group, one, client)).collect::<Result<_>>()?;
        if let Group::File(path) = group {
            sources.note_spelling(path);
        }
        self.entries.retain(|_, entry| entry.group != *group);
        let stops = stops(group, None, sources);
        for mut entry in entries {
            self.last_id += 1;
            entry.set_state(self.last_id, entry.locate(&stops).map(|(line, ..)| line), client);
            self.entries.insert(self.last_id, entry);
        }
        Ok(())
    }

    /// Gives them all to the machine, and tells the client of those that are not as it was told.
    pub fn install(&mut self, held: &mut Held, sources: &mut Sources, client: &mut Client) {
        let (mut stops_of, mut wanted, mut outcomes) = (HashMap::new(), Vec::new(), HashMap::new());
        for (&id, entry) in &self.entries {
            let stops = stops_of
                .entry(&entry.group)
                .or_insert_with(|| stops(&entry.group, Some(held.instance()), sources));
            let located = entry.locate(stops).map(|(line, places, condition)| {
                let with = |place| EditorBreakpoint { id, place, condition: condition.clone() };
                wanted.extend(places.into_iter().map(with));
                line
            });
            outcomes.insert(id, located);
        }
        for (breakpoint, outcome) in wanted.iter().zip(held.set_breakpoints(&wanted)) {
            outcomes.extend(outcome.err().map(|stop| (breakpoint.id, Err(headline(stop)))));
        }
        for (&id, entry) in &mut self.entries {
            if outcomes.remove(&id).is_some_and(|outcome| entry.set_state(id, outcome, client))
                && entry.is_reported
            {
                client.event("breakpoint", json!({ "reason": "changed", "breakpoint": entry.state }));
            }
        }
    }

    /// For the response to the request that set them.
    pub fn report(&mut self, group: &Group) -> Value {
        let report = |entry: &mut Entry| {
            entry.is_reported = true;
            entry.state.clone()
        };
        self.entries.values_mut().filter(|entry| entry.group == *group).map(report).collect()
    }

    /// The ids of all but the log points.
    pub fn that_stop(&self) -> Vec<u64> {
        self.entries.iter().filter(|(_, entry)| entry.log_message.is_none()).map(|(&id, _)| id).collect()
    }

    pub fn log_message(&self, id: u64) -> Option<&str> {
        self.entries.get(&id)?.log_message.as_deref()
    }

    /// For the `stopped` event.
    pub fn reason(&self, id: u64) -> &'static str {
        match self.entries.get(&id).map(|entry| &entry.group) {
            Some(Group::Functions) => "function breakpoint",
            Some(Group::Data) => "data breakpoint",
            Some(Group::Instructions) => "instruction breakpoint",
            _ => "breakpoint",
        }
    }
}

fn stops(group: &Group, instance: Option<&Instance>, sources: &Sources) -> Result<Stops> {
    match (group, instance) {
        (Group::File(path), _) if extension(path) == "zxt" => {
            bail!("a test's steps take no breakpoints: set them in the program that it loads")
        }
        (Group::File(path), Some(instance)) => {
            let basic = in_listing(instance.source_map(), path);
            basic
                .or_else(|| in_assembly(instance, path))
                .context("this file is not part of the loaded program")
        }
        (Group::File(path), None) => by_itself(path).context("this file is not yet part of a loaded program"),
        (&Group::Listed(reference), _) => Ok(lines_of(sources.listed(reference)?, |_| true)),
        _ => Ok(Stops::new()),
    }
}

fn lines_of(listing: &Listing, is_kept: impl Fn(u16) -> bool) -> Stops {
    let kept = listing.lines.iter().filter(|(line, _)| is_kept(**line));
    kept.map(|(&line, &(number, _))| (number, vec![Breakpoint::Line(line)])).collect()
}

/// A line that a later file has replaced is left out.
fn in_listing(map: &SourceMap, path: &Path) -> Option<Stops> {
    let is_file = |own: &PathBuf| FileSystem.is_same_file(own, path);
    let index = map.0.iter().rposition(|listing| listing.path.as_ref().is_some_and(is_file))?;
    let later = &map.0[index + 1..];
    Some(lines_of(&map.0[index], |line| !later.iter().any(|listing| listing.lines.contains_key(&line))))
}

fn by_itself(path: &Path) -> Option<Stops> {
    // A pipe or a device could keep us waiting, and its text could be read only once.
    let path = Some(path).filter(|path| path.is_file())?;
    let files = [Source::open(&native::host(), Path::new(""), path, &Setup::default()).ok()?];
    let language = emulator::language(sources::wanted_model(None, &files).ok()?);
    in_listing(&SourceMap::of(&files, language, None), path)
}

/// A line of a macro may be at several addresses.
fn in_assembly(instance: &Instance, path: &Path) -> Option<Stops> {
    let (mut is_file, mut stops) = (HashMap::new(), Stops::new());
    for line in instance.symbols.source_lines() {
        if *is_file.entry(&line.path).or_insert_with(|| FileSystem.is_same_file(&line.path, path)) {
            stops.entry(line.line).or_default().push(Breakpoint::Address(i64::from(line.address).into()));
        }
    }
    (!stops.is_empty()).then_some(stops)
}
