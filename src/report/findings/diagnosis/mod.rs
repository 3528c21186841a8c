//! Words for why a program failed. Teacher and student read the same.

mod errors;
mod output;
mod remedies;

use super::words::Words;
use crate::finding::{Cause, Construct, Diagnosis};

pub(super) fn words(diagnosis: &Diagnosis, language: Option<&str>) -> Words {
    let opening = match diagnosis {
        Diagnosis { by_luck: true, .. } => {
            "The values are right only by luck, as this is undefined behaviour. "
        }
        Diagnosis {
            values_right: true, ..
        } => "The values are right in the tests that ran, but not the way they are printed. ",
        _ => "",
    };
    Words::same(format!("{opening}{}", cause(&diagnosis.cause, language)))
}

fn cause(cause: &Cause, language: Option<&str>) -> String {
    match cause {
        Cause::CompilerMessage { text, slip: None } => format!("The compiler says: {text}"),
        Cause::CompilerMessage { text, slip: Some(slip) } => format!("{} The compiler says: {text}", errors::compile_slip(*slip)),
        Cause::NotDefined { name } if name == "main" => {
            "The program has no function called `main`, which is where it starts. Check its spelling, and that its file is handed in.".into()
        }
        Cause::NotDefined { name } => format!(
            "`{name}` is declared and used, but its definition was not found. Check that the definition \
             has the same name and parameters, and that its file is part of the program."
        ),
        Cause::ReturnedNone { function } => format!(
            "`{function}` returned None where a value is expected. Make every path through it end with \
             `return` and a value. Methods such as sort() and append() return None too."
        ),
        Cause::PrintedNone => {
            "The output holds None. That is the result of a function that ends without `return`, and of \
             methods such as sort(). Return the value, or do not print the call's result.".into()
        }
        Cause::PrintedObject => {
            "The program prints an object's type and address, not its contents. Print the elements of an \
             array or a map() one by one, and call a function with ( ).".into()
        }
        Cause::CompilerWarning { warning, text } => format!("{} The compiler warns: {text}", errors::warning(*warning)),
        Cause::Uninitialised { name: Some(name), is_pointer: true, .. } => format!(
            "`{name}` is uninitialised: it is a pointer, and is used before it points to anything. \
             Give it memory with `malloc` or an address first, or declare an array instead."
        ),
        Cause::Uninitialised { name: Some(name), .. } => format!(
            "`{name}` is uninitialised: it is read before it has been given a value, and holds \
             whatever was in memory. Give it a value first, such as where you declare it."
        ),
        Cause::Uninitialised { name: None, .. } => {
            "This line uses an uninitialised value. Give each variable and array element a value before it is read.".into()
        }
        Cause::OutOfBounds { name, is_write, may_be_string } => errors::out_of_bounds(name.as_deref(), may_be_string.then_some(*is_write)),
        Cause::NoReturnValue { function } => format!(
            "{} reached its end without a `return`, so its result is undefined. Return a value on every path.",
            function.as_ref().map_or("This function".into(), |name| format!("`{name}`"))
        ),
        Cause::UndefinedBehaviour { error } => format!("{}{}", super::sanitizer::what(*error), errors::remedy(*error)),
        Cause::Exception { name, meaning } => errors::exception(name.as_deref(), *meaning),
        Cause::Spinning { inside: Construct::Loop } => {
            "The program was still in this loop when it was stopped. Check that the loop ends, as does \
             any loop around it, and that it takes no more steps than it must.".into()
        }
        Cause::Spinning { inside: Construct::Recursion } => {
            "This function was still calling itself when the program was stopped. Check that every call \
             gets nearer to a base case, and that it does not work out the same result many times.".into()
        }
        Cause::Spinning { inside: Construct::Statement } => "The program was still busy with this line when it was stopped.".into(),
        Cause::KeptReading => {
            "The program never ends: it kept reading after the end of the input. Check the \
             loop against the task: if the input gives a count, read that many values, and else stop when there is no more input (EOF).".into()
        }
        Cause::ExtraText { text } => format!(
            "The program prints \"{text}\", which is not in the expected output. Everything that it \
             prints is compared, so do not print prompts (text that asks for input) or labels."
        ),
        Cause::OtherWording { text } => format!(
            "The program prints \"{text}\" where the expected output has other words. Use exactly the task's wording."
        ),
        Cause::MissingText => "The expected output has a label that the program does not print. Copy it from the task.".into(),
        Cause::Punctuation => "The punctuation differs. Check each comma, colon, full stop and other symbol against the task.".into(),
        Cause::StrayCharacter { character } => output::stray(*character).into(),
        Cause::Spacing { change } => output::spacing(*change).into(),
        Cause::LineBreaks { change } => output::line_break(*change).into(),
        Cause::LetterCase => "Upper and lower case differ from the expected output. Use the same case for each letter.".into(),
        Cause::NumberFormat { change } => format!("{}{}", output::number_format(*change), remedies::number_format(*change, language)),
        Cause::Rounding => {
            "A number differs only in its last digits. Round once, when you print, rather than cutting \
             digits off, and use the floating-point type that the task names.".into()
        }
        Cause::FractionDropped => format!(
            "A number has lost its fraction, the part after the decimal point. Look for {}, or for a fraction \
             that is stored or printed as an integer.",
            remedies::whole_division(language)
        ),
        Cause::Overflow => format!(
            "A number shows signs of overflow: it is too large for its type. Use a wider one for every \
             step of the calculation. {}",
            remedies::wider_type(language)
        ),
        Cause::OtherOrder => "The output has the right values in another order. Check which order the task asks for.".into(),
        Cause::ExtraLine { position } => format!("The output has one line too many, {}. The other lines have the right values.", output::position(*position)),
        Cause::MissingLine { position } => format!("The output has one line too few: one is missing {}. The other lines have the right values.", output::position(*position)),
        Cause::NothingPrinted => "The program printed nothing. Check that it reaches the line that prints the answer, to standard output.".into(),
        Cause::StoppedEarly => "The output was right until the program stopped, but more should have followed.".into(),
    }
}
