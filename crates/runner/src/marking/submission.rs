//! [`Submission`]: a student's file, merged into what an assignment loads once its text has been checked.

use super::Guard;
use crate::files;
use crate::load::content::Content;
use crate::load::launch::Setup;
use crate::load::sources::{self, Source};
use crate::script::{Condition, Expectation, Rule, Step};
use crate::{Script, Stop};
use basic::{KeywordUse, Language, Program, keyword_uses, variable_uses};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// In a step, the name of the student's file.
pub const PLACEHOLDER: &str = "{submission}";
/// With none of these, a program can change nothing of the referee's but its variables.
const WRITES_MEMORY: [&str; 9] = ["POKE", "USR", "OUT", "LOAD", "MERGE", "DELETE", "VAL", "VAL$", "NEW"];
/// The functions that reach outside BASIC, and so are worth hiding from a `without` rule.
const HIDDEN_FUNCTIONS: [&str; 3] = ["USR", "PEEK", "IN"];
/// With these, a program can put any code in a string.
const MAKES_CODES: [&str; 2] = ["CHR$", "POKE"];
/// A shorter string of the referee may be in an awaited text by chance.
const SHORTEST_WORDS: usize = 3;

pub struct Submission {
    pub name: String,
    path: PathBuf,
    pub bytes: Arc<[u8]>,
    pub(super) rules: Vec<Rule>,
    /// The texts that the script looks for.
    awaited: Vec<String>,
    /// The script says where it goes, so it is not added to each `load`.
    is_placed: bool,
    /// The files of the `library` rules.
    library: Arc<[Source]>,
}

impl Submission {
    pub fn new(script: &Script, library: Arc<[Source]>, path: &Path, bytes: Arc<[u8]>) -> Self {
        let (mut rules, mut awaited) = (Vec::new(), Vec::new());
        for (step, _) in script.all_steps() {
            match step {
                Step::Submission(more) => rules.extend(more),
                Step::Expect(Expectation::Text { text, present: true })
                | Step::WaitUntil { condition: Condition::Text(text), .. } => awaited.push(text),
                _ => {}
            }
        }
        awaited.sort_unstable();
        awaited.dedup();
        let is_placed = script.inputs().iter().any(|input| input.ends_with(PLACEHOLDER));
        Self { name: files::name(path), path: path.into(), bytes, rules, awaited, is_placed, library }
    }

    pub fn open_if_named(&self, path: &Path, setup: &Setup) -> Option<anyhow::Result<Source>> {
        (path == Path::new(PLACEHOLDER)).then(|| Source::from_bytes(&self.path, &self.bytes, setup))
    }

    /// Adds the submission to the files of a `load`. If there are others, they are the referee, and get a guard.
    pub fn merge_into(
        self: &Arc<Self>,
        sources: &mut Vec<Source>,
        setup: &Setup,
    ) -> Result<Option<Guard>, Stop> {
        let position = match sources
            .iter()
            .position(|source| source.path.is_none() && source.name.starts_with(&self.name))
        {
            Some(position) if self.is_placed => position,
            _ if self.is_placed => return Ok(None),
            _ => {
                sources.push(Source::from_bytes(&self.path, &self.bytes, setup)?);
                sources.len() - 1
            }
        };
        if sources.len() == 1 && self.rules.is_empty() {
            return Ok(None);
        }
        let language = emulator::language(sources::wanted_model(setup.model, sources)?);
        let mut parts = sources::parts(sources, language, setup.dialect)
            .into_iter()
            .collect::<anyhow::Result<Vec<_>>>()?;
        let mut own = parts.remove(position);
        let all_lines = own.program.lines.len();
        for part in sources::parts(&self.library, language, setup.dialect) {
            let library = part?.program;
            own.program.lines.retain(|line| !library.lines.contains(line));
        }
        if own.program.lines.is_empty() && all_lines > 0 {
            return Err(Stop::Failed("the submission has only the library's lines".into()));
        }
        let mut referee = Program::default();
        parts.into_iter().for_each(|part| referee.merge(part.program));
        self.check_text(&own.program, &referee, language).map_err(Stop::Failed)?;
        if referee.lines.is_empty() {
            return Ok(None);
        }
        // Only its lines are taken: not where it starts, its saved variables, or the rest of its tape.
        if own.auto_start.is_some()
            || own.program.lines.len() < all_lines
            || !own.variables.is_empty()
            || !matches!(sources[position].content, Content::Listing(_))
        {
            sources[position] = Source::listing(&self.name, &basic::list(&own.program, language, None));
        }
        let listing = basic::list(&referee, language, None).to_uppercase();
        let literals = || listing.lines().flat_map(|line| line.split('"').skip(1).step_by(2)).map(str::trim);
        // The rest of the text may be what the referee prints beside its words, such as a score.
        let is_referees = |text: &&String| {
            let text = text.trim().to_uppercase();
            literals().any(|literal| {
                literal.contains(&text) || literal.len() >= SHORTEST_WORDS && text.contains(literal)
            })
        };
        let verdicts = self.awaited.iter().filter(is_referees).cloned().collect();
        let writes_memory =
            uses(&own.program, language).any(|(_, used)| WRITES_MEMORY.contains(&used.keyword));
        Ok(Some(Guard::new(self.clone(), &own.program, referee, verdicts, writes_memory)))
    }

    fn check_text(&self, own: &Program, referee: &Program, language: Language) -> Result<(), String> {
        self.check_lines(own, referee)?;
        let defined: Vec<KeywordUse> =
            uses(referee, language).map(|(_, used)| used).filter(|used| used.keyword == "DEF FN").collect();
        let code = |keyword| basic::keyword_code(keyword, language);
        for (line, used) in uses(own, language) {
            let KeywordUse { keyword, name, is_quoted, .. } = &used;
            let variable = as_in_rule(name);
            let assigns = ["LET", "DIM", "FOR", "READ"].contains(keyword) && !is_quoted;
            if self
                .rules
                .iter()
                .any(|rule| matches!(rule, Rule::Without(banned) if code(banned) == code(keyword)))
            {
                return Err(format!("line {line} uses {keyword}, which the assignment does not allow"));
            } else if assigns && self.rules.contains(&Rule::KeepsVariable(variable.into())) {
                return Err(format!("line {line} changes {}, which is the referee's", shown_name(variable)));
            } else if defined.contains(&used) {
                return Err(format!("line {line} defines FN {}, which is the referee's", shown_name(name)));
            }
        }
        let is_avoided = |(_, name): &(u16, String)| self.rules.contains(&Rule::Avoids(name.clone()));
        if let Some((line, name)) = variables(own, language).find(is_avoided) {
            return Err(format!(
                "line {line} uses the name {}, which the assignment reserves",
                shown_name(&name)
            ));
        }
        self.check_hidden_functions(own, language)
    }

    /// `VAL` runs any function whose code is in its string, and the text shows only the codes that are in quotes.
    fn check_hidden_functions(&self, own: &Program, language: Language) -> Result<(), String> {
        let banned = self.rules.iter().find_map(|rule| match rule {
            Rule::Without(keyword) if HIDDEN_FUNCTIONS.contains(keyword) => Some(keyword),
            _ => None,
        });
        let maker = uses(own, language).find(|(_, used)| MAKES_CODES.contains(&used.keyword));
        let runner =
            uses(own, language).find(|(_, used)| used.keyword.starts_with("VAL") && !used.has_literal);
        match (banned, maker, runner) {
            (Some(banned), Some((other, maker)), Some((line, runner))) => Err(format!(
                "line {line} uses {} on a string in which the {} of line {other} could hide {banned}",
                runner.keyword, maker.keyword
            )),
            _ => Ok(()),
        }
    }

    /// With no rule for its lines, they must not be mixed in among the referee's.
    fn check_lines(&self, own: &Program, referee: &Program) -> Result<(), String> {
        let numbers = |program: &Program| program.lines.iter().map(|line| line.number).collect::<Vec<_>>();
        let (own, referee) = (numbers(own), numbers(referee));
        let ranges: Vec<_> = self
            .rules
            .iter()
            .filter_map(|rule| if let Rule::Lines(range) = rule { Some(range) } else { None })
            .collect();
        if let Some(line) = own.iter().find(|line| referee.contains(line)) {
            return Err(format!("line {line} would replace a line of the referee"));
        }
        if let Some(line) =
            own.iter().find(|line| !ranges.is_empty() && !ranges.iter().any(|range| range.contains(line)))
        {
            let allowed: Vec<String> =
                ranges.iter().map(|range| format!("{} to {}", range.start(), range.end())).collect();
            return Err(format!("line {line} is outside lines {}", allowed.join(" and ")));
        }
        let span = own.iter().min().zip(own.iter().max()).filter(|_| ranges.is_empty());
        match span.and_then(|(first, last)| {
            Some((first, last, referee.iter().find(|line| (first..last).contains(line))?))
        }) {
            Some((first, last, between)) => {
                Err(format!("lines {first} and {last} are on both sides of line {between} of the referee"))
            }
            None => Ok(()),
        }
    }
}

fn uses(program: &Program, language: Language) -> impl Iterator<Item = (u16, KeywordUse)> {
    program
        .lines
        .iter()
        .flat_map(move |line| keyword_uses(&line.body, language).into_iter().map(|used| (line.number, used)))
}

/// Each with its line, and named as in a [`Rule`].
pub fn variables(program: &Program, language: Language) -> impl Iterator<Item = (u16, String)> {
    program.lines.iter().flat_map(move |line| {
        variable_uses(&line.body, language).into_iter().map(|name| (line.number, as_in_rule(&name).into()))
    })
}

/// A string is known by its name alone, whether it is an array, a slice or whole.
pub fn as_in_rule(name: &str) -> &str {
    if name.contains('$') { name.trim_end_matches('(') } else { name }
}

/// A name of a [`Rule`], as a listing would have it.
pub fn shown_name(name: &str) -> String {
    name.to_lowercase().replace('(', "()")
}
