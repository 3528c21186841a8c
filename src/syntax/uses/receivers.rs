//! Whether a variable holds one of the program's own objects, as far as its declaration shows.

use std::collections::HashMap;

use super::leaves::Leaves;
use super::roles::Role;

/// The library types whose methods a problem may name, as in `list.sort`.
const VALUE_TYPES: &str = "list str dict set tuple int bytes String StringBuilder List ArrayList \
    LinkedList Map HashMap TreeMap Set HashSet TreeSet Stream Vec VecDeque slice Iterator vector \
    string map deque";
/// No type's arguments, and no constructor's, take more leaves.
const LONGEST_LIST: isize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    OwnObject,
    LibraryObject,
    Either,
}

pub fn is_value_type(name: &str) -> bool {
    VALUE_TYPES.split(' ').any(|known| known == name)
}

/// Adds what each variable of `leaves` holds. Variables of one name are not told apart.
pub fn add_variables(
    variables: &mut HashMap<String, Holds>,
    leaves: &Leaves,
    is_own_type: impl Fn(&str) -> bool,
) {
    let defined = leaves.all.iter().enumerate();
    for (at, leaf) in defined.filter(|(_, leaf)| matches!(leaf.role, Role::Defines(_))) {
        let holds = types_near(leaves, at)
            .into_iter()
            .find_map(|name| match name {
                _ if is_own_type(name) => Some(Holds::OwnObject),
                _ if is_value_type(name) || ["[", "vec"].contains(&name) => {
                    Some(Holds::LibraryObject)
                }
                _ => None,
            });
        if let Some(holds) = holds {
            let known = variables.entry(leaf.text.clone()).or_insert(holds);
            *known = if *known == holds {
                holds
            } else {
                Holds::Either
            };
        }
    }
}

/// The words that may name the type of the variable at `at`: after it, and before it.
fn types_near(leaves: &Leaves, at: usize) -> [&str; 2] {
    let is_word =
        |offset: &isize| !["&", "*", "mut", "const", "new"].contains(&leaves.text(at, *offset));
    let has_type_after = ["=", ":"].contains(&leaves.text(at, 1));
    let after = (2..6).find(is_word).filter(|_| has_type_after);
    let before = (-5..0).rev().find(is_word).filter(|offset| {
        let leaf = at.checked_add_signed(*offset).map(|at| &leaves.all[at]);
        leaf.is_some_and(|leaf| leaf.line == leaves.all[at].line && leaf.text != "[")
    });
    let before = before.map(|offset| before_list(leaves, at, offset, ["<", ">"]));
    [after, before].map(|offset| offset.map_or("", |offset| leaves.text(at, offset)))
}

/// `offset`, or if a list in `brackets` ends there, the offset of the word before that list.
pub fn before_list(leaves: &Leaves, at: usize, offset: isize, [open, close]: [&str; 2]) -> isize {
    let mut depth = 0;
    let is_outside = |offset: &isize| {
        let (was_outside, text) = (depth == 0, leaves.text(at, *offset));
        depth += i32::from(text == close) - i32::from(text == open);
        was_outside && depth == 0
    };
    (offset - LONGEST_LIST..=offset)
        .rev()
        .find(is_outside)
        .unwrap_or(offset)
}
