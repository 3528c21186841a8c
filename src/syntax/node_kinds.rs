//! The five grammars' kinds of node and field, sorted into the few that lexemes depend on.

use std::sync::OnceLock;

use tree_sitter::{Node, TreeCursor};

use super::grammar::Grammar;

#[derive(Clone, Copy, PartialEq)]
pub enum NodeKind {
    Comment,
    Text,
    Number,
    Name,
    TypeName,
    MacroBody,
    /// An import, or something else that only joins files together.
    Import,
    /// Its children are statements.
    Block,
    ExpressionStatement,
    Function,
    /// An `if` or a loop.
    Control,
    /// `#if` or `#ifdef`.
    Conditional,
    Declaration,
    FieldDeclaration,
    TypeDefinition,
    /// Its name is that of a function or of an enumeration's constant.
    MemberDefinition,
    /// Its names are new variables.
    Pattern,
    Assignment,
    /// Python's `owner.name`.
    Attribute,
    /// Its `name` is defined elsewhere.
    Reference,
    Error,
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Name,
    Declarator,
    Left,
    Attribute,
    Condition,
    /// The first or last part of a `for`.
    LoopStep,
    Body,
    Other,
}

fn node_kind(name: &str) -> NodeKind {
    match name {
        "comment" | "line_comment" | "block_comment" => NodeKind::Comment,
        "string" | "string_literal" | "raw_string_literal" | "char_literal"
        | "character_literal" => NodeKind::Text,
        "integer" | "float" | "number_literal" | "float_literal" => NodeKind::Number,
        _ if name.ends_with("integer_literal") || name.ends_with("point_literal") => {
            NodeKind::Number
        }
        "type_identifier" => NodeKind::TypeName,
        "identifier"
        | "field_identifier"
        | "namespace_identifier"
        | "statement_identifier"
        | "shorthand_field_identifier" => NodeKind::Name,
        "preproc_arg" => NodeKind::MacroBody,
        "preproc_include"
        | "preproc_call"
        | "using_declaration"
        | "import_declaration"
        | "package_declaration"
        | "import_statement"
        | "import_from_statement"
        | "future_import_statement"
        | "use_declaration"
        | "extern_crate_declaration"
        | "visibility_modifier"
        | "access_specifier" => NodeKind::Import,
        "translation_unit"
        | "program"
        | "module"
        | "source_file"
        | "compound_statement"
        | "block"
        | "class_body"
        | "constructor_body"
        | "interface_body"
        | "declaration_list"
        | "field_declaration_list"
        | "case_statement"
        | "switch_block_statement_group"
        | "match_block"
        | "preproc_else" => NodeKind::Block,
        "expression_statement" => NodeKind::ExpressionStatement,
        "function_definition"
        | "method_declaration"
        | "constructor_declaration"
        | "function_item" => NodeKind::Function,
        "if_statement"
        | "if_expression"
        | "while_statement"
        | "while_expression"
        | "do_statement"
        | "for_statement"
        | "for_expression"
        | "for_range_loop"
        | "enhanced_for_statement"
        | "loop_expression" => NodeKind::Control,
        "preproc_if" | "preproc_ifdef" => NodeKind::Conditional,
        "declaration"
        | "local_variable_declaration"
        | "let_declaration"
        | "const_item"
        | "static_item"
        | "preproc_def" => NodeKind::Declaration,
        "field_declaration" => NodeKind::FieldDeclaration,
        "class_declaration"
        | "interface_declaration"
        | "enum_declaration"
        | "record_declaration"
        | "class_definition"
        | "class_specifier"
        | "namespace_definition"
        | "struct_item"
        | "enum_item"
        | "trait_item"
        | "mod_item" => NodeKind::TypeDefinition,
        "function_declarator"
        | "function_signature_item"
        | "enumerator"
        | "enum_constant"
        | "enum_variant" => NodeKind::MemberDefinition,
        "parameters"
        | "typed_parameter"
        | "lambda_parameters"
        | "closure_parameters"
        | "pattern_list"
        | "tuple_pattern"
        | "as_pattern_target"
        | "reference_declarator"
        | "type_parameter"
        | "type_parameter_declaration" => NodeKind::Pattern,
        "assignment" | "for_in_clause" => NodeKind::Assignment,
        "attribute" => NodeKind::Attribute,
        "method_invocation"
        | "scoped_identifier"
        | "scoped_type_identifier"
        | "qualified_identifier"
        | "keyword_argument"
        | "annotation"
        | "marker_annotation"
        | "template_type"
        | "template_function"
        | "template_method"
        | "struct_expression" => NodeKind::Reference,
        _ => NodeKind::Other,
    }
}

fn field(name: &str) -> Field {
    match name {
        "name" => Field::Name,
        "declarator" | "pattern" => Field::Declarator,
        "left" => Field::Left,
        "attribute" => Field::Attribute,
        "condition" => Field::Condition,
        "init" | "initializer" | "update" => Field::LoopStep,
        "body" | "consequence" | "alternative" => Field::Body,
        _ => Field::Other,
    }
}

/// By the grammar's own numbers, as comparing names at every node would cost as much as parsing.
pub struct NodeKinds {
    nodes: Vec<NodeKind>,
    fields: Vec<Field>,
}

impl NodeKinds {
    pub fn of(grammar: Grammar, root: Node) -> &'static Self {
        static TABLES: [OnceLock<NodeKinds>; 5] = [const { OnceLock::new() }; 5];
        TABLES[grammar as usize].get_or_init(|| {
            let language = root.language();
            let nodes = (0..language.node_kind_count() as u16).map(|id| {
                let name = language.node_kind_for_id(id);
                (name.filter(|_| language.node_kind_is_named(id)))
                    .map_or(NodeKind::Other, node_kind)
            });
            let fields = (0..=language.field_count() as u16)
                .map(|id| language.field_name_for_id(id).map_or(Field::Other, field));
            Self {
                nodes: nodes.collect(),
                fields: fields.collect(),
            }
        })
    }

    pub fn kind(&self, node: Node) -> NodeKind {
        let known = self.nodes.get(usize::from(node.kind_id()));
        known.copied().unwrap_or(NodeKind::Error)
    }

    pub fn field(&self, cursor: &TreeCursor) -> Field {
        (cursor.field_id()).map_or(Field::Other, |id| self.fields[usize::from(id.get())])
    }
}
