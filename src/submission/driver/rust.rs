//! The driver of Rust: a module at the end of the crate's root, called from the start of `main`.

use super::model::{Definition, DriverPlan};
use super::signature::Signature;
use crate::submission::files::{Contents, folder_of};
use crate::syntax::{Grammar, Syntax};

const VALUES: &str = include_str!("sources/values.rs");
const OWN: &str = "crate::grader_driver::";

/// Adds callers of the functions at the positions `called`.
pub fn add(files: &mut Contents, root: &str, driver: &DriverPlan, called: &[usize]) {
    let mut arms = String::new();
    for &number in called {
        if let Some((definition, signature)) = driver.functions[number].typed() {
            arms += &format!(
                "{number} => {{\n{}}}\n",
                caller(definition, signature, root)
            );
        }
    }
    let source = files.entry(root.to_owned()).or_default();
    let functions = Syntax::parse(Grammar::Rust, source).map(|syntax| syntax.functions());
    let mut mains = functions.iter().flatten();
    match mains.find(|it| it.name == "main" && it.scope.is_empty()) {
        Some(main) => {
            source.splice(main.body.start..main.body.start, *b"grader_call();");
        }
        None => source.extend(
            b"\nfn main() { grader_call(); panic!(\"The program has no main function.\"); }",
        ),
    }
    let added = format!(
        "\n#[allow(warnings)]\nmod grader_driver {{\n{VALUES}}}\n#[allow(warnings)]\nfn grader_call() {{
if ::std::env::var_os(\"GRADER_CALL\").is_some() {{ match {OWN}word::<usize>() {{\n{arms}_ => {{}}\n}} }}\n}}\n"
    );
    source.extend(added.bytes());
}

fn caller(definition: &Definition, signature: &Signature, root: &str) -> String {
    let function = &definition.function;
    let (mut steps, mut arguments) = (String::new(), Vec::new());
    for (at, (&it, tokens)) in signature
        .parameters
        .iter()
        .zip(&function.parameters)
        .enumerate()
    {
        let is_open = |token: &String| {
            token == "impl" || (token.len() == 1 && token.starts_with(char::is_uppercase))
        };
        // Where a type parameter leaves the type open, it gets the usual one.
        let (declared, borrow) = match function.is_generic && tokens.iter().any(is_open) {
            true => (signature.usual_type(it, Grammar::Rust), borrow_in(tokens)),
            false => ("_".to_owned(), ""),
        };
        steps += &format!(
            "let mut grader_{at} = {OWN}argument::<{}, {declared}>();\n",
            it.shape(OWN)
        );
        arguments.push(format!("{borrow}grader_{at}"));
    }
    let module = definition
        .file
        .strip_prefix(folder_of(root))
        .unwrap_or_default();
    let module = module
        .trim_end_matches(".rs")
        .trim_end_matches("/mod")
        .split('/');
    let path = (["crate"].into_iter())
        .chain(module.filter(|_| definition.file != root))
        .chain(
            function
                .scope
                .iter()
                .chain([&function.name])
                .map(String::as_str),
        );
    let call = format!(
        "{}({})",
        Vec::from_iter(path).join("::"),
        arguments.join(", ")
    );
    match signature.result {
        Some(it) => format!(
            "{steps}{OWN}start();\n{OWN}returned::<{}, _>({call})\n",
            it.shape(OWN)
        ),
        None => format!("{steps}{OWN}start();\n{call};\n{OWN}finish(\"returned None\")\n"),
    }
}

fn borrow_in(parameter: &[String]) -> &'static str {
    let declared = Vec::from_iter(parameter.iter().skip_while(|it| *it != ":").skip(1));
    match declared.first() {
        Some(first) if *first != "&" => "",
        _ if declared.iter().any(|it| *it == "mut") => "&mut ",
        _ => "&",
    }
}
