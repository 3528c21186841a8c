//! Converts between the grader's values and the types that a Rust function declares.
//!
//! A shape stands for a type of the problem's signature, so another type does not compile.

use std::convert::{TryFrom, TryInto};
use std::io::{Read, Write};
use std::marker::PhantomData;

pub struct IntShape;
pub struct FloatShape;
pub struct BoolShape;
pub struct TextShape;
pub struct ListShape<Item>(PhantomData<Item>);

/// A reply of several pieces would mix with what other threads print.
pub fn reply(words: &str) {
    let mut output = std::io::stdout();
    let line = format!("\n\x1e{words}\n");
    output.write_all(line.as_bytes()).expect("a reader");
    output.flush().expect("a reader");
}

pub fn finish(words: &str) -> ! {
    reply(words);
    std::process::exit(0)
}

pub fn start() {
    bytes(1);
    reply("start");
}

fn bytes(count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    let read = std::io::stdin().read_exact(&mut bytes);
    read.expect("a whole request");
    bytes
}

/// The word after a value's one-letter tag.
pub fn word<T: std::str::FromStr>() -> T {
    bytes(2);
    let letters = std::iter::repeat_with(|| char::from(bytes(1)[0]));
    let word: String = letters.take_while(|letter| *letter != ' ').collect();
    word.parse().ok().expect("a number")
}

pub trait Argument<Shape>: Sized {
    fn read() -> Self;
}

pub trait Returned<Shape> {
    fn literal(&self) -> String;
}

pub fn argument<Shape, T: Argument<Shape>>() -> T {
    T::read()
}

pub fn returned<Shape, T: Returned<Shape>>(value: T) -> ! {
    finish(&format!("returned {}", value.literal()))
}

fn integer<T: TryFrom<i64>>() -> T {
    let fitted = word::<i64>().try_into();
    fitted.unwrap_or_else(|_| finish("signature"))
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Argument<IntShape> for $integer {
            fn read() -> Self {
                integer()
            }
        }

        impl Returned<IntShape> for $integer {
            fn literal(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! floats {
    ($($float:ty: $name:literal),*) => {$(
        impl Argument<FloatShape> for $float {
            fn read() -> Self {
                word()
            }
        }

        impl Returned<FloatShape> for $float {
            fn literal(&self) -> String {
                format!("{}('{self:?}')", $name)
            }
        }
    )*};
}

floats!(f32: "float32", f64: "float");

impl Argument<BoolShape> for bool {
    fn read() -> Self {
        word::<u8>() == 1
    }
}

impl Returned<BoolShape> for bool {
    fn literal(&self) -> String {
        if *self { "True" } else { "False" }.to_owned()
    }
}

impl Argument<TextShape> for String {
    fn read() -> Self {
        let text = bytes(word());
        bytes(1);
        Self::from_utf8(text).expect("UTF-8")
    }
}

impl Returned<TextShape> for str {
    fn literal(&self) -> String {
        let escape = |letter: char| match letter {
            '\0'..='\x1f' | '\'' | '\\' => format!("\\x{:02x}", u32::from(letter)),
            _ => letter.to_string(),
        };
        format!("'{}'", self.chars().map(escape).collect::<String>())
    }
}

impl Returned<TextShape> for String {
    fn literal(&self) -> String {
        Returned::<TextShape>::literal(self.as_str())
    }
}

impl<Item, T: Argument<Item>> Argument<ListShape<Item>> for Vec<T> {
    fn read() -> Self {
        (0..word::<usize>()).map(|_| T::read()).collect()
    }
}

impl<Item, T: Returned<Item>> Returned<ListShape<Item>> for [T] {
    fn literal(&self) -> String {
        let items: Vec<_> = self.iter().map(T::literal).collect();
        format!("[{}]", items.join(","))
    }
}

impl<Item, T: Returned<Item>> Returned<ListShape<Item>> for Vec<T> {
    fn literal(&self) -> String {
        self.as_slice().literal()
    }
}

impl<Shape, T: Returned<Shape> + ?Sized> Returned<Shape> for &T {
    fn literal(&self) -> String {
        (**self).literal()
    }
}

/// A borrowed argument lives as long as the process.
macro_rules! borrowed {
    ($([$($parameter:tt)*] $shape:ty, $owned:ty => $borrowed:ty;)*) => {$(
        impl<$($parameter)*> Argument<$shape> for $borrowed {
            fn read() -> Self {
                let kept: &mut $owned = Box::leak(Box::new(argument::<$shape, $owned>()));
                kept
            }
        }
    )*};
}

borrowed! {
    [] TextShape, String => &str;
    [] TextShape, String => &String;
    [] TextShape, String => &mut String;
    [Item, T: Argument<Item>] ListShape<Item>, Vec<T> => &[T];
    [Item, T: Argument<Item>] ListShape<Item>, Vec<T> => &mut [T];
    [Item, T: Argument<Item>] ListShape<Item>, Vec<T> => &Vec<T>;
    [Item, T: Argument<Item>] ListShape<Item>, Vec<T> => &mut Vec<T>;
}
