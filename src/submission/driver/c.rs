//! The driver of C and C++: a caller after each function's source, and a runtime linked last.
//!
//! A caller shares the function's source, so it reaches a `static` one and knows its typedefs.
//! The compiler checks the types: a caller does not compile for another signature.

use std::collections::BTreeMap;

use super::model::{Definition, DriverPlan, FOLDER};
use super::signature::{Leaf, Signature, Type};
use crate::submission::files::Contents;
use crate::syntax::{Function, Grammar, Syntax};

const HEADERS: [(&str, &str); 3] = [
    ("values.h", include_str!("sources/values.h")),
    ("values.hpp", include_str!("sources/values.hpp")),
    ("runtime.h", include_str!("sources/runtime.h")),
];
/// No warning flag of the teacher's reaches what follows this.
const NO_WARNINGS: &str = "#pragma GCC system_header\n";
const LENGTH: Type = Type {
    leaf: Leaf::Int,
    depth: 0,
};

/// Adds callers of the functions at the positions `called`.
pub fn add(files: &mut Contents, sources: &mut Vec<String>, driver: &DriverPlan, called: &[usize]) {
    let mut callers = BTreeMap::<&str, String>::new();
    let (mut declarations, mut dispatch) = (String::new(), String::new());
    for &number in called {
        let Some((definition, signature)) = driver.functions[number].typed() else {
            continue;
        };
        let is_cpp = driver.grammar == Grammar::Cpp && !definition.source.ends_with(".c");
        let (header, body) = match is_cpp && !takes_arrays(&definition.function, signature) {
            true => ("values.hpp", cpp_caller(definition, signature)),
            false => ("values.h", c_caller(&definition.function, signature)),
        };
        let caller = format!("GRADER_EXTERN void grader_call_{number}(void)");
        let text = callers.entry(&definition.source).or_default();
        *text += &format!("#include \"{header}\"\n{caller}\n{{\n{body}}}\n");
        declarations += &format!("{caller};\n");
        dispatch += &format!("    if (function == {number}) grader_call_{number}();\n");
    }
    let has_main = |name: &&String| {
        Syntax::parse(driver.grammar, &files[*name]).is_some_and(|syntax| syntax.has_main())
    };
    let mains = Vec::from_iter(
        sources
            .iter()
            .filter(|_| sources.len() > 1)
            .filter(has_main),
    );
    for name in mains.iter().filter(|_| mains.len() > 1) {
        append(files, name, "#pragma weak main");
    }
    for (number, (source, text)) in callers.into_iter().enumerate() {
        let header = format!("{FOLDER}callers_{number}.h");
        let up = "../".repeat(source.matches('/').count());
        append(files, source, &format!("#include \"{up}{header}\""));
        files.insert(header, format!("{NO_WARNINGS}{text}").into_bytes());
    }
    let dispatch = format!(
        "{NO_WARNINGS}#include \"runtime.h\"\n{declarations}static void grader_call(long long function)\n{{\n{dispatch}}}\n"
    );
    let extension = if driver.grammar == Grammar::Cpp {
        "cpp"
    } else {
        "c"
    };
    let runtime = format!("grader_runtime.{extension}");
    let own = [
        ("dispatch.h", &*dispatch),
        (&runtime, "#include \"dispatch.h\"\n"),
    ];
    for (name, text) in HEADERS.into_iter().chain(own) {
        files.insert(format!("{FOLDER}{name}"), text.into());
    }
    sources.push(format!("{FOLDER}{runtime}"));
}

fn append(files: &mut Contents, name: &str, line: &str) {
    let file = files.entry(name.to_owned()).or_default();
    file.extend(format!("\n\n{line}\n").bytes());
}

/// Whether a caller could compile, as far as the parameters' number and form show.
pub fn may_fit(function: &Function, signature: &Signature, grammar: Grammar) -> bool {
    if grammar == Grammar::Cpp && !takes_arrays(function, signature) {
        let required = function
            .parameters
            .iter()
            .filter(|it| !it.contains(&"=".to_owned()));
        return (required.count()..=function.parameters.len())
            .contains(&signature.parameters.len());
    }
    function.parameters.len() == signature.c_parameter_count()
        && function.parameters.iter().all(|it| type_of(it).is_some())
}

/// Whether a C++ function takes its lists as C does.
fn takes_arrays(function: &Function, signature: &Signature) -> bool {
    let mut tokens = function.parameters.iter().flatten();
    signature.c_parameter_count() > signature.parameters.len()
        && function.parameters.len() == signature.c_parameter_count()
        && tokens.any(|token| token == "*" || token == "[")
}

/// A parameter's type without its name. `None` for an array of arrays, or a pointer to a function.
fn type_of(parameter: &[String]) -> Option<String> {
    let bracket = parameter.iter().position(|token| token == "[");
    let (last, before) = parameter[..bracket.unwrap_or(parameter.len())].split_last()?;
    let is_plain = parameter.iter().filter(|token| *token == "[").count() <= 1
        && !before.iter().any(|token| token == "(" || token == "&");
    let mut words = Vec::from_iter(
        before
            .iter()
            .map(String::as_str)
            .filter(|it| *it != "register"),
    );
    words.extend((before.is_empty() || last == "*").then_some(last.as_str()));
    words.extend(bracket.map(|_| "*"));
    is_plain.then(|| words.join(" "))
}

fn qualified_name(function: &Function) -> String {
    let scopes = function.scope.iter().map(|scope| format!("{scope}::"));
    scopes.chain([function.name.clone()]).collect()
}

/// The statement that makes room for what `pointer` points to, which has `depth` levels of arrays.
fn room(pointer: &str, it: Type, depth: usize) -> String {
    let kind = it.pick(["INTEGER", "FLOAT", "INTEGER", "TEXT"]);
    let stars = "*".repeat(depth + 1);
    format!("    {pointer} = (__typeof__({pointer}))GRADER_{kind}({stars}{pointer});\n")
}

fn c_caller(function: &Function, signature: &Signature) -> String {
    let name = qualified_name(function);
    // A call through a pointer cannot become one of the compiler's built-in functions.
    let mut declared = format!("    __typeof__({name}) *volatile grader_function = {name};\n");
    let mut types = function.parameters.iter().filter_map(|it| type_of(it));
    let (mut steps, mut arguments) = (String::new(), Vec::new());
    let mut declare = |stars: &str| {
        let variable = format!("grader_{}", arguments.len());
        declared += &format!(
            "    {} {stars}{variable};\n",
            types.next().unwrap_or_default()
        );
        arguments.push(format!("{stars}{variable}"));
        variable
    };
    let letter = |it: Type| it.pick(['i', 'f', 'b', 's']);
    for &it in &signature.parameters {
        steps += &room(&declare("*"), it, it.depth);
        for level in 0..it.depth {
            steps += &room(&declare("*"), LENGTH, level);
        }
        steps += &format!("    grader_read_parts('{}');\n", letter(it));
    }
    if let Some(it) = signature.result {
        steps += &room("grader_result", it, it.depth);
        for level in 0..it.depth {
            steps += &room(&declare(""), LENGTH, level);
        }
    }
    let call = format!("grader_function({})", arguments.join(", "));
    steps += "    grader_start();\n";
    match signature.result {
        Some(it) => format!(
            "{declared}    __typeof__({call}) *grader_result;\n{steps}    *grader_result = {call};
    grader_reply(\"returned \");\n    grader_write_parts('{}');\n",
            letter(it)
        ),
        None => format!("{declared}{steps}    {call};\n    grader_reply(\"returned None\");\n"),
    }
}

fn cpp_caller(definition: &Definition, signature: &Signature) -> String {
    const OWN: &str = "grader_driver::";
    let name = format!("::{}", qualified_name(&definition.function));
    // A template, or a function with overloads, has no one type to read the parameters from.
    let has_one_type = !definition.function.is_generic && !definition.is_overloaded;
    let (mut steps, mut arguments) = (String::new(), Vec::new());
    for (at, &it) in signature.parameters.iter().enumerate() {
        let passed = match has_one_type {
            true => format!("decltype({OWN}parameter_of<{at}>(&{name}))"),
            false => format!("{} &", signature.usual_type(it, Grammar::Cpp)),
        };
        steps += &format!(
            "    {OWN}Plain<{passed}>::type grader_{at}{{}};\n    {OWN}read_value({}(), grader_{at});\n",
            it.shape(OWN)
        );
        arguments.push(format!("static_cast<{passed}>(grader_{at})"));
    }
    let call = format!("{name}({})", arguments.join(", "));
    match signature.result {
        // It ends while the result is in reach, so that a returned `char *` is no leak.
        Some(it) => format!(
            "{steps}    grader_start();\n    const auto &grader_result = {call};
    grader_reply(\"returned \");\n    {OWN}write_value({}(), grader_result);\n    grader_finish();\n",
            it.shape(OWN)
        ),
        None => format!(
            "{steps}    grader_start();\n    {call};\n    grader_reply(\"returned None\");\n"
        ),
    }
}
