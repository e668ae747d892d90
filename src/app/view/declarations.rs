//! Generates page/views.d.ts from the views, and checks that the committed file is up to date.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::fs;

use ts_rs::{Config, TS, TypeVisitor};

use super::{Advice, Comparison, Draft, Figures, Game, History, Menu};
use crate::text::joined;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/app/page/views.d.ts");
const COMMAND: &str = "UPDATE_VIEWS=1 cargo test --lib declarations";

/// Collects the declarations of the types that it visits, and of all types that those mention.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, (TypeId, String)>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only derived types have a path. The others, such as `Vec`, need no declaration.
        if T::output_path().is_none() {
            return;
        }
        let name = T::ident(&self.config);
        if let Some((known, _)) = self.by_name.get(&name) {
            assert_eq!(*known, TypeId::of::<T>(), "two views are called {name}");
            return;
        }
        let text = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
        self.by_name.insert(name, (TypeId::of::<T>(), text));
        T::visit_dependencies(self);
    }
}

fn generated() -> String {
    // `JSON.parse` reads every integer as a number, never as a bigint.
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, by_name: BTreeMap::new() };
    declarations.visit::<Menu>();
    declarations.visit::<Game>();
    declarations.visit::<History>();
    declarations.visit::<Advice>();
    declarations.visit::<Comparison>();
    declarations.visit::<Figures>();
    declarations.visit::<Draft>();
    let body = joined(declarations.by_name.values().map(|(_, text)| text), "\n\n");
    let body = joined(body.lines().map(str::trim_end), "\n");
    format!("// Generated from src/app/view by `{COMMAND}`.\n\n{body}\n")
}

#[test]
fn the_page_has_the_types_that_the_server_sends() {
    let generated = generated();
    if std::env::var_os("UPDATE_VIEWS").is_some() {
        fs::write(FILE, &generated).unwrap();
    }
    let committed = fs::read_to_string(FILE).unwrap();
    // Comparing lines allows for a checkout with Windows line ends.
    assert!(committed.lines().eq(generated.lines()), "{FILE} is out of date: run `{COMMAND}`");
}
