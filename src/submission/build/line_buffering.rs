//! The repair `line_buffering`, for the languages that link C's library.

use super::builder::Builder;
use super::compiler::{Compiled, Compiler};
use crate::submission::build_settings::BuildError;
use crate::submission::prepare::Plan;

const SOURCE: &str = include_str!("line_buffering.c");
const CONSTRUCTOR: &str = "grader_line_buffering";

impl Builder {
    pub(super) fn compile_with_line_buffering(
        &self,
        plan: &Plan,
        compiler: &Compiler,
    ) -> Result<Compiled, BuildError> {
        let mut plan = Plan {
            buffers_lines: false,
            ..plan.clone()
        };
        let linked =
            self.link_constructor(&mut plan, compiler, "line_buffering", SOURCE, CONSTRUCTOR)?;
        let compiler = Compiler {
            linked: &[&linked[..], compiler.linked].concat(),
            ..*compiler
        };
        self.compile(&plan, &compiler)
    }
}
