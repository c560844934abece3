//! The `expect` steps, which check the machine's current state.

use super::check::Checker;
use super::context::StepContext;
use super::golden::{self, Updates};
use super::verdict::is_idle;
use super::{Stop, recent_output, wait, wait_text};
use crate::script::{Check, DirectCheck, Expectation, ReportCode};
use std::path::Path;

pub async fn check(
    context: &mut StepContext<'_>,
    expectation: &Expectation,
    folder: &Path,
    updates: Option<&Updates>,
) -> Result<(), Stop> {
    let emulator = &context.instance.emulator;
    let failure = match expectation {
        Expectation::Text { text, present: true } => return wait_text::expect_shown(context, text).await,
        Expectation::Text { text, present: false } => return wait_text::expect_absent(context, text),
        Expectation::Report(wanted) => return report(context, *wanted).await,
        Expectation::Output(check) => return recent_output::check(context, check).await,
        Expectation::Holds(Check { direct: Some(DirectCheck::TextAt(wanted)), .. }) => {
            return wait_text::expect_shown_at(context, wanted).await;
        }
        Expectation::Holds(check) => Checker::new(check).failure(context.instance)?,
        Expectation::Screen(path, region) => {
            let path = context.resolve(folder, path);
            updates.map_or(Ok(()), |_| context.inputs.check(&path))?;
            golden::compare(context.files, emulator, &path, *region, updates)?
        }
    };
    failure.map_or(Ok(()), |message| Err(Stop::Failed(message)))
}

async fn report(context: &mut StepContext<'_>, wanted: ReportCode) -> Result<(), Stop> {
    wait::for_imminent_report(context, false).await?;
    let (emulator, verdict) = (&context.instance.emulator, &mut context.instance.verdict);
    if verdict.check_report(emulator, Some(wanted)) {
        return Ok(());
    }
    let cause = if is_idle(emulator) {
        verdict.cause_of_stop(emulator)
    } else {
        "the program is still running".into()
    };
    Err(Stop::Failed(format!("expected report {}, but {cause}", wanted.code)))
}
