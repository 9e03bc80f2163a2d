//! A page being composed: the standard layout, and the places that can be clicked.

use std::ops::{Deref, DerefMut};

use super::hints::{Hint, key_named};
use super::log::Messages;
use super::{Input, Moment, Session, draw_company};
use crate::content::art::{ArtKind, Cycle, Posture, noise};
use crate::content::{Colour, Looks};
use crate::game::Game;
use crate::gfx::{Figure, GLYPH_HEIGHT, Page, Point, Rect, VIEW_SIZE};
use crate::rules::{ArtId, Creature, Rules, Square};

const BAR: i32 = 8;
const FLICKER_PERCENT: f32 = 7.0;
/// The side of a square in a bird's-eye view.
pub(crate) const TILE: i32 = 48;
pub(super) const VIEW: Rect = Rect::new(BAR, BAR, VIEW_SIZE, VIEW_SIZE);
/// For a list that fills the view, under a heading.
pub(super) const VIEW_LIST: Rect = Rect { y: 44, height: 288, ..VIEW };
/// To the right of the view.
pub(super) const SIDE: Rect = Rect::new(352, BAR, 280, VIEW_SIZE);
/// The view and the side as one.
pub(super) const WIDE: Rect = Rect::new(BAR, BAR, 624, VIEW_SIZE);
pub(super) const MESSAGES: Rect = Rect::new(BAR, 352, 624, 84);
/// All of those as one.
pub(super) const WHOLE: Rect = Rect::new(BAR, BAR, 624, 428);
pub(super) const MENU_LINE: Rect = Rect::new(0, 446, 640, GLYPH_HEIGHT);
pub(super) const HINT_LINE: Rect = Rect::new(0, 464, 640, GLYPH_HEIGHT);

/// Where a square is on a board that is drawn from `corner`, at `pitch` pixels a square.
pub(super) fn board_area(corner: Point, pitch: i32, square: Square) -> Rect {
    corner.moved(i32::from(square.x) * pitch, i32::from(square.y) * pitch).sized(pitch, pitch)
}

pub(crate) struct Canvas<'a> {
    pub(super) looks: &'a Looks,
    pub page: Page,
    pub hotspots: Vec<(Rect, Input)>,
    /// A screen reader is waiting for it, so its description is worth working out.
    pub is_narrated: bool,
    /// What the pictures show, for a screen reader.
    pub description: Vec<String>,
    /// Where there is text that a screen reader is spared, such as a legend.
    pub unspoken: Vec<Rect>,
    /// What is highlighted in menus and lists, for a screen reader.
    pub highlights: Vec<String>,
    pub moment: Moment,
    /// The player does not mind lights that flicker or flash.
    pub(super) may_flash: bool,
    /// The latest messages have been drawn.
    pub(super) has_messages: bool,
}

impl Deref for Canvas<'_> {
    type Target = Page;

    fn deref(&self) -> &Page {
        &self.page
    }
}

impl DerefMut for Canvas<'_> {
    fn deref_mut(&mut self) -> &mut Page {
        &mut self.page
    }
}

impl<'a> Canvas<'a> {
    pub fn new(looks: &'a Looks) -> Self {
        Self {
            looks,
            page: Page::new(looks.palette(None)),
            hotspots: Vec::new(),
            is_narrated: false,
            description: Vec::new(),
            unspoken: Vec::new(),
            highlights: Vec::new(),
            moment: Moment::default(),
            may_flash: false,
            has_messages: false,
        }
    }

    pub(super) fn hotspot(&mut self, area: Rect, input: Input) {
        self.hotspots.push((area, input));
    }

    /// A drawing that has been given no pose moves as it does when it is left alone.
    pub fn figure(&mut self, figure: Figure) {
        let moment = self.moment.staggered(figure.area.x, figure.area.y);
        let posture = self.idling(figure.art, figure.posture, moment);
        self.page.figure(Figure { posture, ..figure });
    }

    /// A figure in the view, just as it is, with a line of colour round it.
    pub(super) fn rimmed(&mut self, figure: Figure, rim: Colour) {
        for (dx, dy) in [(-1, 0), (1, 0), (0, -1)] {
            let area = Rect { x: figure.area.x + dx, y: figure.area.y + dy, ..figure.area };
            self.page.figure(Figure { area, silhouette: Some(rim), ..figure }.within(VIEW));
        }
        self.page.figure(figure);
    }

    /// Draws a figure as it is so far into one of its cycles.
    pub fn acting(&mut self, figure: Figure, cycle: Cycle, moment: Moment) {
        let pose = moment.pose(&self.looks.gallery.label(figure.art).motion, cycle);
        self.page.figure(Figure { posture: Posture { pose, ..figure.posture }, ..figure });
    }

    pub(super) fn idling(&self, art: ArtId, posture: Posture, moment: Moment) -> Posture {
        if posture.pose.is_some() || moment.is_first() {
            return posture;
        }
        Posture { pose: moment.pose(&self.looks.gallery.label(art).motion, Cycle::Idle), ..posture }
    }

    /// Wavers the place's colours in the DAC, as by the light of a flame.
    pub(super) fn flicker(&mut self) {
        if self.may_flash && !self.moment.is_first() {
            let dip = noise(self.moment.0 as i32, 0, 0) * FLICKER_PERCENT;
            self.palette = self.palette.dimmed(100 - dip as u8);
        }
    }

    /// Draws one of the drawings that the interface knows by name.
    pub(super) fn named(&mut self, kind: ArtKind, name: &str, area: Rect) {
        if let Some(art) = self.looks.gallery.find(kind, name) {
            self.figure(Figure::new(art, area));
        }
    }

    /// Fills `area` with a picture, in the picture's palette.
    pub(super) fn picture(&mut self, art: ArtId, area: Rect) {
        self.posed_picture(Figure::new(art, area));
    }

    fn posed_picture(&mut self, figure: Figure) {
        self.palette = self.looks.palette_of(figure.art);
        self.acting(figure, Cycle::Idle, self.moment);
    }

    pub(super) fn named_picture(&mut self, name: &str, area: Rect) {
        if let Some(art) = self.looks.gallery.find(ArtKind::Pictures, name) {
            self.picture(art, area);
        }
    }

    /// A picture in the view, with a party in its seats.
    pub(super) fn group_picture(&mut self, art: ArtId, rules: &Rules, party: &[Creature]) {
        self.picture(art, VIEW);
        draw_company(self, art, VIEW, rules, party);
    }

    /// By day it keeps the pose `day`, if it has one.
    pub(super) fn named_group_picture(&mut self, name: &str, game: &Game) {
        let Some(art) = self.looks.gallery.find(ArtKind::Pictures, name) else { return };
        let day = self.looks.gallery.label(art).motion.find("day");
        let mut figure = Figure::new(art, VIEW);
        figure.posture.guise = day.filter(|_| !game.state().clock.now.is_night());
        self.posed_picture(figure);
        draw_company(self, art, VIEW, game.rules(), &game.party().members);
    }

    /// Draws the moulding round `area`, whose sides are at whole bytes.
    pub(super) fn frame(&mut self, area: Rect) {
        let outer = area.inset(-BAR, -BAR);
        for y in [outer.y, area.bottom()] {
            self.moulding(
                "frame-across",
                Rect::new(area.x, y, 32, BAR),
                Rect::new(area.x, y, area.width, BAR),
            );
        }
        for x in [outer.x, area.right()] {
            self.moulding(
                "frame-down",
                Rect::new(x, area.y, BAR, 32),
                Rect::new(x, area.y, BAR, area.height),
            );
            for y in [outer.y, area.bottom()] {
                self.named(ArtKind::Icons, "frame-knot", Rect::new(x, y, BAR, BAR));
            }
        }
    }

    fn moulding(&mut self, name: &str, tile: Rect, area: Rect) {
        if let Some(art) = self.looks.gallery.find(ArtKind::Icons, name) {
            self.tiling(Figure::new(art, tile), area);
        }
    }

    /// Blanks `area` and frames it.
    pub(super) fn panel(&mut self, area: Rect) {
        self.fill(area, Colour::Black);
        self.frame(area);
    }

    /// The usual layout: the view, the side and the messages.
    pub(super) fn stage(&mut self, session: &Session) {
        self.messages(&session.log);
        self.frame(VIEW);
        self.frame(SIDE);
    }

    /// One titled panel above the messages.
    pub(super) fn wide(&mut self, session: &Session, title: &str) {
        self.messages(&session.log);
        self.frame(WIDE);
        self.heading(WIDE, title);
    }

    pub(super) fn heading(&mut self, area: Rect, title: &str) {
        self.centred(area.inset(0, 6), title, Colour::Yellow);
        self.rule(Rect { y: area.y + 26, ..area });
    }

    /// A heading, and a few words of explanation under it.
    pub(super) fn note(&mut self, area: Rect, title: &str, text: &str) {
        self.heading(area, title);
        self.paragraph(area.inset(8, 36), text, Colour::Grey);
    }

    /// Says in the middle of the view that there is nothing to show there.
    pub(super) fn placeholder(&mut self, text: &str) {
        self.centred(VIEW.inset(0, (VIEW.height - GLYPH_HEIGHT) / 2), text, Colour::Grey);
    }

    /// A line across the top of `area`.
    pub(super) fn rule(&mut self, area: Rect) {
        self.fill(Rect { height: 1, ..area.inset(8, 0) }, Colour::Ash);
    }

    pub(super) fn messages(&mut self, log: &Messages) {
        self.has_messages = true;
        self.frame(MESSAGES);
        // Messages are spoken as they are told, whether or not the window ever shows them.
        self.unspoken.extend(log.window().next().map(|_| MESSAGES));
        for (row, (colour, line)) in log.window().enumerate() {
            self.text(MESSAGES.corner().moved(8, 2).cell(0, row), &line, colour);
        }
    }

    /// Lays the message window over a screen that has none.
    pub(super) fn borrow_messages(&mut self, log: &Messages) {
        self.erase_text(MESSAGES.inset(-BAR, -BAR));
        self.fill(MESSAGES, Colour::Black);
        self.messages(log);
    }

    /// Explains something in the message window, unless there is a message in it.
    pub(super) fn advice(&mut self, session: &Session, text: &str) {
        if session.log.window().next().is_none() {
            self.paragraph(MESSAGES.inset(8, 2), text, Colour::Grey);
        }
    }

    /// Writes wrapped text, as much as fits, and gives the space that is left beneath.
    pub(super) fn paragraph(&mut self, area: Rect, text: &str, colour: Colour) -> Rect {
        let mut left = area;
        for line in textwrap::wrap(text, area.columns()).into_iter().take(area.rows()) {
            self.text(left.corner(), line, colour);
            (left.y, left.height) = (left.y + GLYPH_HEIGHT, left.height - GLYPH_HEIGHT);
        }
        left
    }

    /// A grey label, and its value at the right of so many columns.
    pub(super) fn entry(
        &mut self,
        at: Point,
        columns: usize,
        label: &str,
        value: impl ToString,
        colour: Colour,
    ) {
        let value = value.to_string();
        self.text(at, label, Colour::Grey);
        self.text(at.cell(columns.saturating_sub(value.chars().count()), 0), value, colour);
    }

    /// Puts a few words where the menu would be.
    pub(super) fn prompt(&mut self, text: &str) -> Point {
        self.fill(MENU_LINE, Colour::Black);
        self.text(MENU_LINE.corner().cell(1, 0), text, Colour::Yellow)
    }

    fn clear_hint_line(&mut self) {
        self.fill(HINT_LINE, Colour::Black);
        self.hotspots.retain(|(area, _)| !HINT_LINE.contains(area.corner()));
    }

    /// Lists the keys that work now, and what each does. Those that name one key can be clicked.
    pub(super) fn hints(&mut self, hints: &[Hint]) {
        self.only_hints(&[hints, &[("F1", "help")]].concat());
    }

    /// The same, for a screen on which F1 does not bring help.
    pub(super) fn only_hints(&mut self, hints: &[Hint]) {
        self.clear_hint_line();
        let mut at = HINT_LINE.corner().cell(1, 0);
        for &(keys, effect) in hints {
            let after_keys = self.text(at, keys, Colour::Cyan);
            let end = self.text(after_keys.cell(1, 0), effect, Colour::Blue);
            if let Some(key) = key_named(keys) {
                self.hotspot(at.sized(end.x - at.x, GLYPH_HEIGHT), Input::Key(key));
            }
            at = end.cell(2, 0);
        }
    }

    /// Makes the whole screen act as a key, where nothing else is clicked.
    pub(super) fn click_anywhere(&mut self, input: Input) {
        self.hotspots.insert(0, (Rect::SCREEN, input));
    }

    /// Makes the whole screen act as a key, whatever could be clicked on it so far.
    pub(super) fn click_only(&mut self, input: Input) {
        self.hotspots = vec![(Rect::SCREEN, input)];
    }

    pub(super) fn notice(&mut self, text: &str) {
        self.clear_hint_line();
        let line: String = text.chars().take(HINT_LINE.columns() - 2).collect();
        self.text(HINT_LINE.corner().cell(1, 0), line, Colour::Yellow);
    }
}
