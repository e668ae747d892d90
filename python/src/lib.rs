//! The compiled part of the Python package. Arrays cross as bytes, which the package's Python code
//! views as NumPy arrays.

mod bots;
mod games;
mod solution;
mod work;

use std::ffi::OsString;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

fn exception(error: urlab::Error) -> PyErr {
    match error.is_bad_input() {
        true => PyValueError::new_err(error.to_string()),
        false => PyRuntimeError::new_err(error.to_string()),
    }
}

type Bytes<'py> = Bound<'py, PyByteArray>;

fn bytes<'py, T: bytemuck::NoUninit>(py: Python<'py>, items: &[T]) -> Bytes<'py> {
    PyByteArray::new(py, bytemuck::cast_slice(items))
}

fn objective(counters: bool) -> urlab::Objective {
    if counters { urlab::Objective::Counters } else { urlab::Objective::Win }
}

#[pyclass(frozen)]
struct Variant(urlab::Variant);

#[pymethods]
impl Variant {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        urlab::Variant::load(name).map(Self).map_err(exception)
    }

    fn label(&self) -> &str {
        self.0.label()
    }

    fn toml(&self) -> String {
        self.0.to_toml()
    }

    fn svg(&self) -> String {
        self.0.to_svg()
    }

    fn observation_parts(&self) -> Vec<(&'static str, usize, usize)> {
        let parts = urlab::Observations::new(self.0.rules()).parts();
        parts.map(|(name, range)| (name, range.start, range.end)).into()
    }
}

/// Runs a command, and returns its answer as text and as JSON.
#[pyfunction]
fn call(
    py: Python<'_>,
    words: Vec<String>,
    functions: Vec<bots::Function>,
    display: Py<PyAny>,
) -> PyResult<(String, String)> {
    let watch = work::Watch::new();
    let bots = functions.into_iter().map(|function| function.strategy(&watch)).collect();
    let (text, json) = watch.run(py, &display, || urlab::cli::call(&words, bots, watch.clone()))?;
    Ok((text, json.to_string()))
}

#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| urlab::cli::main_for_script(arguments))
}

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("ACTIONS", urlab::Stepper::ACTIONS)?;
    module.add_class::<Variant>()?;
    module.add_class::<games::Game>()?;
    module.add_class::<games::Games>()?;
    module.add_class::<solution::Solution>()?;
    module.add_function(wrap_pyfunction!(call, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
