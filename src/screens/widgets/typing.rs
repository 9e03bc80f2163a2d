//! A line that the player types.

use crate::content::Colour;
use crate::hardware::keyboard::Key;
use crate::screens::{Canvas, Input, Response};
use crate::text::cp437;

#[derive(Clone, Debug, Default)]
pub(in crate::screens) struct Typing {
    pub text: String,
}

impl Typing {
    /// Takes a character or a Backspace. A character that a save could not hold is refused.
    pub fn handle(&mut self, input: Input, limit: usize) -> Response<()> {
        match input {
            Input::Key(Key::Backspace) => _ = self.text.pop(),
            Input::Key(Key::Char(character))
                if cp437::encode(character).is_none_or(|code| code < b' ') =>
            {
                return Err("That character is not in code page 437, the game's alphabet.".into());
            }
            Input::Key(Key::Char(_)) if self.text.chars().count() >= limit => {
                return Err(format!("There is room for only {limit} characters.").into());
            }
            Input::Key(Key::Char(character)) => self.text.push(character),
            _ => {}
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, prompt: &str) {
        let at = canvas.prompt(prompt).cell(1, 0);
        let end = canvas.text(at, &self.text, Colour::White);
        canvas.symbols(end, "_", Colour::Cyan);
        canvas.hints(&[("Enter", "done"), ("Backspace", "erase"), ("Esc", "cancel")]);
    }
}
