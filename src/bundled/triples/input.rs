//! Reads input files: leniently as people save them, or strictly as the statement has them.

use super::game::{Game, STOCK};
use super::reference::KING;
use crate::problem::roles::InputError;
use crate::text;

pub fn tidy(text: &str) -> Result<String, InputError> {
    let mut tidied = String::with_capacity(text.len() + 3);
    read_games(text, |game| game.write(&mut tidied))?;
    Ok(tidied + "0\n")
}

pub fn check_strictly(bytes: &[u8]) -> Result<(), InputError> {
    let tidied = tidy(&text::decode(bytes))?;
    if tidied.as_bytes() == bytes {
        return Ok(());
    }
    let same = bytes.iter().zip(tidied.as_bytes());
    let same = same.take_while(|(got, wanted)| got == wanted).count();
    let [got, wanted] = [bytes, tidied.as_bytes()].map(|side| match &side[same..] {
        [] => "the end of the file".into(),
        rest => format!("\"{}\"", text::visible(rest, 8)),
    });
    Err(InputError {
        line: 1 + memchr::memchr_iter(b'\n', &bytes[..same]).count(),
        message: format!(
            "expected {wanted}, found {got}; write N on one line, the cards on the next with \
             single spaces, and 0 on the last, each ended by a plain line feed"
        ),
    })
}

/// The games of a file that is known to be valid; none if it is not.
pub fn games(bytes: &[u8]) -> Vec<Game> {
    let mut games = Vec::new();
    let read = read_games(&text::decode(bytes), |game| games.push(game.clone()));
    read.map_or(Vec::new(), |()| games)
}

/// Hands over each game in turn. Any spacing will do, and the final 0 may be missing.
pub fn read_games(text: &str, mut take: impl FnMut(&Game)) -> Result<(), InputError> {
    let mut reader = Reader::default();
    for (line, content) in (1..).zip(text.lines()) {
        let at_line = |message| InputError { line, message };
        let mut words = content.split_whitespace().peekable();
        let mut starts_line = true;
        while let Some(word) = words.next() {
            if reader.missing() == 0 {
                let is_alone = starts_line && words.peek().is_none();
                reader.start_game(word, line, is_alone).map_err(at_line)?;
            } else {
                reader.add_card(word).map_err(at_line)?;
                if reader.missing() == 0 {
                    take(&reader.game);
                }
            }
            starts_line = false;
        }
    }
    reader.finish()
}

#[derive(Default)]
struct Reader {
    game: Game,
    /// The latest N and its line, which is 0 before the first.
    size: usize,
    line: usize,
    /// Whether the first N stood on a line of its own. If so all must, or else a game with a
    /// card too many or too few could shift the rest of the file unseen.
    sizes_stand_alone: bool,
}

impl Reader {
    fn missing(&self) -> usize {
        self.size - self.game.0.len()
    }

    fn start_game(&mut self, word: &str, line: usize, is_alone: bool) -> Result<(), String> {
        let size = word.parse().ok();
        if self.line == 0 {
            self.sizes_stand_alone = is_alone;
        } else if self.size == 0 {
            return Err(format!(
                "{} comes after the 0 on line {} that ends the input; remove one or the other",
                quoted(word),
                self.line
            ));
        } else if self.sizes_stand_alone && !is_alone && size != Some(0) {
            return Err(format!(
                "the {} cards of the game on line {} end before {}, which is not an N on a line \
                 of its own; make that game's N match its number of cards",
                self.size,
                self.line,
                quoted(word)
            ));
        }
        let size = size.filter(|size| *size == 0 || STOCK.contains(size));
        self.size = size.ok_or_else(|| {
            format!(
                "{} cannot start a game; write its number of cards, from {} to {}, or 0 to end \
                 the input",
                quoted(word),
                STOCK.start(),
                STOCK.end()
            )
        })?;
        self.line = line;
        self.game.0.clear();
        Ok(())
    }

    fn add_card(&mut self, word: &str) -> Result<(), String> {
        match word.parse::<u8>() {
            Ok(card) if (1..=KING).contains(&card.into()) => {
                self.game.0.push(card);
                Ok(())
            }
            Ok(0) => Err(format!("0 is not a card, and {}", self.shortage())),
            _ => Err(format!(
                "{} is not a card; write card {} of the game on line {} as a number from 1 to \
                 {KING}, with spaces between cards",
                quoted(word),
                self.game.0.len() + 1,
                self.line
            )),
        }
    }

    fn finish(self) -> Result<(), InputError> {
        let message = match (self.line, self.missing()) {
            (0, _) => "the input is empty; write a game as N, then its N cards".into(),
            (_, 0) => return Ok(()),
            _ => format!("the input ends, and {}", self.shortage()),
        };
        let line = self.line.max(1);
        Err(InputError { line, message })
    }

    fn shortage(&self) -> String {
        format!(
            "the game on line {} has only {} of its {} cards; add cards from 1 to {KING} or \
             correct its N",
            self.line,
            self.game.0.len(),
            self.size
        )
    }
}

fn quoted(word: &str) -> String {
    format!("\"{}\"", text::visible(word.as_bytes(), 20))
}
