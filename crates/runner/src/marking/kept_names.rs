//! Checking that the names of a `keeps` rule exist, since one that is misspelt would guard nothing.

use super::submission::{as_in_rule, shown_name, variables};
use crate::Script;
use crate::load::launch::Setup;
use crate::load::sources::{self, Source};
use crate::script::{Rule, Step};
use anyhow::{Result, bail};
use basic::variables::Value;
use std::collections::HashSet;

/// `loads` has the referee's files of each `load`.
pub fn check(script: &Script, loads: &[Vec<Source>], setup: &Setup) -> Result<()> {
    let (mut kept, mut known, mut model) = (Vec::new(), HashSet::new(), setup.model);
    for (step, _) in script.all_steps() {
        match step {
            Step::Submission(rules) => kept.extend(rules),
            Step::Machine { models, .. } => model = model.or(models.first().copied()),
            Step::Let(text) => {
                let target = text.split_inclusive('(').next().unwrap_or_default().split('=').next();
                known.insert(
                    as_in_rule(&target.unwrap_or_default().replace(' ', "").to_uppercase()).to_owned(),
                );
            }
            _ => {}
        }
    }
    kept.retain(|rule| matches!(rule, Rule::KeepsVariable(_)));
    for sources in loads.iter().filter(|sources| !kept.is_empty() && !sources.is_empty()) {
        let language = emulator::language(sources::wanted_model(model, sources)?);
        for part in sources::parts(sources, language, setup.dialect) {
            // A referee whose text cannot be read may have any name.
            let Ok(part) = part else { return Ok(()) };
            known.extend(variables(&part.program, language).map(|(_, name)| name));
            known.extend(basic::variables::parse(&part.variables, language).into_iter().map(|saved| {
                if matches!(saved.value, Value::Numbers { .. }) { saved.name + "(" } else { saved.name }
            }));
        }
    }
    for rule in kept {
        if let Rule::KeepsVariable(name) = rule
            && !known.contains(&name)
        {
            bail!(
                "{}: `submission keeps` names {}, which is in no file that it loads and in no `let`",
                script.name,
                shown_name(&name)
            );
        }
    }
    Ok(())
}
