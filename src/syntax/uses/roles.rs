//! What an identifier does in its place in the tree: define a name, use one, or neither.

use std::ops::RangeInclusive;

use tree_sitter::Node;

use crate::syntax::grammar::Grammar;

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// A sign, a literal, or a name that refers to nothing, such as a keyword argument's.
    Other,
    Keyword,
    /// With the number of arguments, where the tree shows a call.
    Name(Option<usize>),
    InImport,
    Defines(Definition),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub kind: Defined,
    pub scope: usize,
    /// The byte from which the name has this meaning in its own scope.
    pub from: usize,
    /// How many arguments it takes. Only C++ needs this, to tell overloads apart.
    pub arity: RangeInclusive<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Defined {
    Variable,
    Field,
    /// Also a macro, or a static method.
    Function,
    /// A function without a body, which may be a library's.
    Prototype,
    Method,
    /// Also a module or a namespace.
    Type,
}

/// A node on the way from the root to a leaf.
pub struct Step<'a> {
    pub node: Node<'a>,
    /// Its place in its parent, or empty.
    pub field: &'a str,
    /// The scope in which it stands.
    pub outer: usize,
    /// The scope in which its children stand.
    pub inner: usize,
}

/// No declarator or pattern is nested deeper.
const DEEPEST: usize = 24;

pub fn opens_scope(grammar: Grammar, node: Node, above: &[Step]) -> bool {
    match node.kind() {
        // A prototype's parameters are gone at its end.
        "parameter_list" => {
            let declarator = above
                .last()
                .is_some_and(|it| it.node.kind() == "function_declarator");
            declarator
                && declared_by(above).is_some_and(|it| it.node.kind() != "function_definition")
        }
        "block" | "for_statement" => grammar != Grammar::Python,
        kind => is_among(
            kind,
            "function_definition lambda class_definition list_comprehension set_comprehension \
             dictionary_comprehension generator_expression compound_statement for_range_loop \
             lambda_expression preproc_function_def function_item closure_expression for_expression \
             match_arm",
        ),
    }
}

/// `path` leads from the root to an identifier.
pub fn of_identifier(grammar: Grammar, path: &[Step], is_static: impl Fn(Node) -> bool) -> Role {
    let [.., parent, leaf] = path else {
        return Role::Name(None);
    };
    let role = match grammar {
        Grammar::Python => python(path, parent, leaf),
        Grammar::C | Grammar::Cpp => c(path, parent, leaf),
        Grammar::Java => java(parent, leaf, is_static),
        Grammar::Rust => rust(path, parent, leaf),
    };
    let arguments = parent
        .node
        .child_by_field_name("arguments")
        .filter(|_| leaf.field == "function");
    role.unwrap_or_else(|| Role::Name(arguments.map(|list| items(list).len())))
}

fn defines(kind: Defined, scope: usize, from: usize) -> Option<Role> {
    let arity = 0..=usize::MAX;
    Some(Role::Defines(Definition {
        kind,
        scope,
        from,
        arity,
    }))
}

fn is_among(kind: &str, kinds: &str) -> bool {
    kinds.split(' ').any(|known| known == kind)
}

fn items(list: Node) -> Vec<Node> {
    let mut cursor = list.walk();
    list.named_children(&mut cursor)
        .filter(|node| !node.is_extra())
        .collect()
}

/// The kinds of the nodes above the leaf, nearest first.
fn kinds_above<'a>(path: &'a [Step]) -> impl Iterator<Item = &'a str> {
    path.iter()
        .rev()
        .skip(1)
        .take(DEEPEST)
        .map(|step| step.node.kind())
}

fn python(path: &[Step], parent: &Step, leaf: &Step) -> Option<Role> {
    let is_definition = |kind: &&str| is_among(kind, "function_definition class_definition");
    match (parent.node.kind(), leaf.field) {
        ("function_definition", "name") => {
            let is_method =
                kinds_above(path).skip(1).find(is_definition) == Some("class_definition");
            let kind = if is_method {
                Defined::Method
            } else {
                Defined::Function
            };
            defines(kind, parent.outer, parent.node.end_byte())
        }
        ("class_definition", "name") => defines(Defined::Type, parent.outer, 0),
        ("keyword_argument", "name") | ("nonlocal_statement", _) => Some(Role::Other),
        // An annotation such as `list[int]` calls nothing.
        _ if kinds_above(path).any(|kind| kind == "type") => Some(Role::Other),
        ("global_statement", _) => defines(Defined::Variable, 0, 0),
        ("attribute", "attribute")
            if parent.field == "left" && kinds_above(path).nth(1) == Some("assignment") =>
        {
            defines(Defined::Field, 0, 0)
        }
        // The right side is worked out first, as in `max = max(xs)`.
        ("assignment", "left") => defines(Defined::Variable, leaf.outer, parent.node.end_byte()),
        ("for_statement" | "for_in_clause", "left")
        | ("default_parameter" | "typed_default_parameter" | "named_expression", "name") => {
            defines(Defined::Variable, leaf.outer, 0)
        }
        (kind, _)
            if is_among(
                kind,
                "parameters lambda_parameters typed_parameter list_splat_pattern dictionary_splat_pattern \
             pattern_list tuple_pattern list_pattern as_pattern_target splat_pattern",
            ) =>
        {
            let assignment = path
                .iter()
                .rev()
                .take(DEEPEST)
                .find(|it| it.node.kind() == "assignment");
            let from = assignment
                .filter(|_| kind.ends_with("pattern_list"))
                .map(|it| it.node.end_byte());
            defines(Defined::Variable, leaf.outer, from.unwrap_or(0))
        }
        ("dotted_name", _) if parent.node.named_child_count() == 1 => {
            defines(Defined::Variable, leaf.outer, 0)
        }
        _ => None,
    }
}

/// The declaration or definition whose declarator is the last of `path`.
fn declared_by<'a, 't>(path: &'a [Step<'t>]) -> Option<&'a Step<'t>> {
    let mut above = path.iter().rev().skip(1).take(DEEPEST);
    above.find(|step| {
        !step.node.kind().ends_with("declarator") && step.node.kind() != "qualified_identifier"
    })
}

fn c(path: &[Step], parent: &Step, leaf: &Step) -> Option<Role> {
    let kind = parent.node.kind();
    let is_qualified =
        kind == "qualified_identifier" && leaf.field == "name" && parent.field == "declarator";
    let is_wrapped = is_among(
        kind,
        "reference_declarator parenthesized_declarator structured_binding_declarator",
    );
    if leaf.field == "declarator" || is_qualified || is_wrapped {
        let holder = &path[path.len().checked_sub(2 + usize::from(is_qualified))?];
        let declaration = declared_by(path)?;
        let is_member = is_qualified || leaf.node.kind() == "field_identifier";
        let Some(parameters) = holder.node.child_by_field_name("parameters") else {
            return match declaration.node.kind() {
                "type_definition" => defines(Defined::Type, 0, 0),
                _ if is_member => defines(Defined::Field, 0, 0),
                _ => defines(Defined::Variable, leaf.outer, 0),
            };
        };
        let kind = match declaration.node.kind() {
            _ if is_member => Defined::Method,
            "function_definition" => Defined::Function,
            _ => Defined::Prototype,
        };
        let arity = arity(parameters);
        return Some(Role::Defines(Definition {
            kind,
            scope: 0,
            from: 0,
            arity,
        }));
    }
    let has_body = parent.node.child_by_field_name("body").is_some();
    match (kind, leaf.field) {
        ("preproc_def" | "preproc_function_def" | "enumerator", "name") => {
            defines(Defined::Function, 0, 0)
        }
        ("preproc_params", _) => defines(Defined::Variable, leaf.outer, 0),
        ("alias_declaration" | "namespace_alias_definition", "name") => {
            defines(Defined::Type, 0, 0)
        }
        (_, "name") if has_body => defines(Defined::Type, 0, 0),
        ("preproc_ifdef" | "preproc_defined" | "field_initializer", _) => Some(Role::Other),
        _ => None,
    }
}

fn arity(parameters: Node) -> RangeInclusive<usize> {
    let parameters = items(parameters);
    let count = |kind| parameters.iter().filter(|it| it.kind() == kind).count();
    match (
        count("parameter_declaration"),
        count("variadic_parameter_declaration"),
    ) {
        // `(void)` is one parameter in the tree.
        (1, 0) if parameters.len() == 1 && parameters[0].named_child_count() == 1 => 0..=1,
        (required, 0) => required..=parameters.len(),
        (required, _) => required..=usize::MAX,
    }
}

fn java(parent: &Step, leaf: &Step, is_static: impl Fn(Node) -> bool) -> Option<Role> {
    let kind = match (parent.node.kind(), leaf.field) {
        ("method_declaration", "name") if is_static(parent.node) => Defined::Function,
        ("method_declaration" | "constructor_declaration", "name") => Defined::Method,
        (kind, "name") if kind.ends_with("_declaration") => Defined::Type,
        ("method_invocation" | "scoped_identifier" | "annotation" | "marker_annotation", _) => {
            return None;
        }
        (_, "name")
        | ("lambda_expression", "parameters")
        | ("inferred_parameters" | "type_pattern", _)
            if leaf.node.kind() == "identifier" =>
        {
            Defined::Field
        }
        ("labeled_statement" | "break_statement" | "continue_statement", _) => {
            return Some(Role::Other);
        }
        _ => return None,
    };
    defines(kind, 0, 0)
}

fn rust(path: &[Step], parent: &Step, leaf: &Step) -> Option<Role> {
    let is_item = |kind: &&str| is_among(kind, "function_item impl_item trait_item");
    match (parent.node.kind(), leaf.field) {
        ("function_item" | "function_signature_item", "name") => {
            match kinds_above(path).skip(1).find(is_item) {
                Some("impl_item" | "trait_item") => defines(Defined::Method, 0, 0),
                _ => defines(Defined::Function, 0, 0),
            }
        }
        ("const_item" | "static_item" | "macro_definition" | "enum_variant", "name") => {
            defines(Defined::Function, 0, 0)
        }
        ("struct_item" | "enum_item" | "type_item" | "trait_item" | "mod_item", "name") => {
            defines(Defined::Type, 0, 0)
        }
        ("field_declaration", "name") => defines(Defined::Field, 0, 0),
        ("field_initializer", "field") => Some(Role::Other),
        (kind, field)
            if field == "pattern"
                || kind == "closure_parameters"
                || (kind.ends_with("_pattern") && !is_among(field, "type condition")) =>
        {
            // The right side is worked out first, as in `let max = max(a, b)`.
            let statement = path
                .iter()
                .rev()
                .take(DEEPEST)
                .find(|it| it.node.kind() == "let_declaration");
            let from = statement
                .filter(|it| it.outer == leaf.outer)
                .map(|it| it.node.end_byte());
            defines(Defined::Variable, leaf.outer, from.unwrap_or(0))
        }
        _ => None,
    }
}
