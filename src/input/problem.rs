//! Faults in a file, each shown with its line.

use std::iter::{once, repeat};
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::source::Source;
use crate::error::{Error, Place, Result};
use crate::text::joined;

/// More than this are counted but not shown.
const MOST_SHOWN: usize = 10;

/// A stretch of a source.
#[derive(Clone, Debug)]
pub struct Origin {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Problem {
    origin: Origin,
    cause: String,
    help: Option<String>,
}

impl Origin {
    pub fn problem(&self, cause: impl Into<String>) -> Problem {
        Problem { origin: self.clone(), cause: cause.into(), help: None }
    }
}

impl Problem {
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    fn place(&self) -> Place {
        let Origin { source, span } = &self.origin;
        let help = self.help.as_ref().map(|help| format!(": {help}")).unwrap_or_default();
        Place {
            file: source.name.clone(),
            offset: span.start,
            cause: format!("{}{help}", self.cause),
        }
    }

    fn render(&self, level: Level<'_>) -> String {
        let Source { name, text, .. } = &*self.origin.source;
        let span = text.floor_char_boundary(self.origin.span.start)
            ..text.ceil_char_boundary(self.origin.span.end);
        let snippet =
            Snippet::source(text).path(name).annotation(AnnotationKind::Primary.span(span));
        let help = self.help.iter().map(|help| Level::HELP.message(help));
        Renderer::plain()
            .render(&[level.primary_title(&self.cause).element(snippet).elements(help)])
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Problems(vec![problem]).into()
    }
}

/// Collected, so that one run reports all of a file's faults.
#[derive(Debug, Default)]
pub struct Problems(pub Vec<Problem>);

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl Problems {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn extend(&mut self, others: Self) {
        self.0.extend(others.0);
    }

    /// The value, or `None` with the problem noted.
    pub fn keep<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.0.push(problem)).ok()
    }

    /// The value, if no problem was noted. It may be missing only because one was.
    pub fn finish<T>(self, value: Option<T>) -> Result<T> {
        value.filter(|_| self.0.is_empty()).ok_or_else(|| self.into())
    }
}

impl From<Problems> for Error {
    fn from(Problems(mut problems): Problems) -> Self {
        problems.sort_by_key(|it| (it.origin.source.name.clone(), it.origin.span.start));
        let unshown = problems.split_off(problems.len().min(MOST_SHOWN)).len();
        // Whoever prints an error adds the first "error: ".
        let levels = once(Level::ERROR.no_name()).chain(repeat(Level::ERROR));
        let shown = problems.iter().zip(levels).map(|(problem, level)| problem.render(level));
        let rest = (unshown > 0).then(|| format!("and {unshown} more"));
        let places = problems.iter().map(Problem::place).collect();
        Self::input(joined(shown.chain(rest), "\n\n")).at(places)
    }
}
