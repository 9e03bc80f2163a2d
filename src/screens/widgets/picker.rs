//! Choosing one of a list of things, each with a picture and a few words.

use super::List;
use super::dialog::Then;
use super::likeness::draw_likeness;
use crate::content::Colour;
use crate::gfx::Rect;
use crate::rules::ArtId;
use crate::screens::canvas::{SIDE, VIEW, VIEW_LIST};
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};

const PICTURE: Rect = Rect::new(SIDE.x + 68, SIDE.y + 36, 144, 144);
const WORDS: Rect = Rect::new(SIDE.x + 8, PICTURE.y + 152, SIDE.width - 16, 144);

pub(in crate::screens) struct Offer<T> {
    pub value: T,
    pub name: String,
    /// At the end of its row.
    pub note: String,
    pub about: String,
    pub art: Option<ArtId>,
}

pub(in crate::screens) struct Picker<T> {
    question: String,
    offers: Vec<Offer<T>>,
    list: List,
    then: Then<T>,
}

impl<T> Picker<T> {
    pub fn new(
        question: impl Into<String>,
        offers: Vec<Offer<T>>,
        then: impl Fn(&mut Session, T) -> Response + Send + 'static,
    ) -> Self {
        Self { question: question.into(), offers, list: List::default(), then: Box::new(then) }
    }
}

impl<T: Copy + Send> Screen for Picker<T> {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Pick
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        self.list.find(input, &Vec::from_iter(self.offers.iter().map(|it| it.name.as_str())));
        match self.list.handle(input, self.offers.len()) {
            Some(row) => (self.then)(session, self.offers[row].value),
            None => Ok(Flow::close_on_esc(input)),
        }
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        canvas.stage(session);
        canvas.heading(VIEW, &self.question);
        let row = |it: &Offer<T>| {
            let room = (VIEW_LIST.columns() - 3).saturating_sub(it.note.chars().count());
            (Colour::Grey, format!("{:<room$}{}", it.name, it.note))
        };
        self.list.draw(canvas, VIEW_LIST, self.offers.iter().map(row));
        if let Some(offer) = self.list.pick(&self.offers) {
            canvas.heading(SIDE, &offer.name);
            offer.art.iter().for_each(|&art| draw_likeness(canvas, art, PICTURE));
            canvas.paragraph(
                if offer.art.is_some() { WORDS } else { Rect { y: PICTURE.y, ..WORDS } },
                &offer.about,
                Colour::White,
            );
        }
        canvas.hints(&[("↑↓", "choose"), ("A-Z", "find"), ("Enter", "take"), ("Esc", "cancel")]);
    }
}
