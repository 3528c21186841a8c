//! The repair `line_buffering`, for the languages that link C's library.

use super::builder::Builder;
use super::compiler::{Compiled, Compiler, LIBRARY_FOLDER};
use crate::submission::build_settings::BuildError;
use crate::submission::prepare::Plan;

const SOURCE: &str = include_str!("line_buffering.c");
const ARCHIVE: &str = ".line_buffering.a";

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
        let archive = self.support_archive(compiler, "line_buffering", SOURCE)?;
        plan.link.insert(ARCHIVE.to_owned(), archive);
        // Nothing calls it, so the linker must be told to take it.
        let linked = [
            "-Wl,-u,grader_line_buffering".to_owned(),
            format!("{LIBRARY_FOLDER}/{ARCHIVE}"),
        ];
        let compiler = Compiler {
            linked: &[&linked, compiler.linked].concat(),
            ..*compiler
        };
        self.compile(&plan, &compiler)
    }
}
