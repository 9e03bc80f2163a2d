//! Shows a battle's beats one after another.

use std::collections::VecDeque;

use super::beat::Beat;
use super::director::direct;
use crate::content::Colour;
use crate::content::art::Cycle;
use crate::gfx::{Figure, GLYPH_HEIGHT, GLYPH_WIDTH, Rect};
use crate::rules::combat::{Battle, FighterId};
use crate::rules::{ArtId, Rules};
use crate::screens::battlefield::field::FieldView;
use crate::screens::battlefield::token::Token;
use crate::screens::canvas::VIEW;
use crate::screens::views::{SIGHT, draw_caption};
use crate::screens::{Canvas, Moment, Session};

const FLASH_TICKS: u32 = 6;
const MASTER: Rect = Rect { y: VIEW.y + 16, ..VIEW.centre(288, 288) };

pub(super) struct Playback {
    view: FieldView,
    /// The first is being shown.
    beats: VecDeque<Beat>,
    /// The tick at which it began.
    began: u64,
}

impl Playback {
    pub fn new(rules: &Rules, battle: &Battle) -> Self {
        Self { view: FieldView::of(rules, battle), beats: VecDeque::new(), began: 0 }
    }

    pub fn view(&self) -> &FieldView {
        &self.view
    }

    /// Whether all that has happened has been shown.
    pub fn is_done(&self) -> bool {
        self.beats.is_empty()
    }

    pub fn actor(&self) -> Option<FighterId> {
        self.beats.front()?.actor
    }

    /// How long the present beat lasts, if there is one.
    pub fn ticks(&self, message_delay: u8) -> Option<u32> {
        self.beats.front().map(|beat| beat.length * u32::from(message_delay))
    }

    /// Ends the present beat and starts the next. Tells whether there was one to end.
    pub fn next_beat(&mut self, session: &mut Session) -> bool {
        let ended = self.beats.pop_front().is_some();
        self.start_beat(session);
        ended
    }

    /// Queues whatever has happened since last time. The player's own steps need no showing.
    pub fn take_up(&mut self, session: &mut Session, skips_steps: bool) {
        if !self.beats.is_empty() {
            return;
        }
        let reports = session.game.take_reports();
        let Some(battle) = session.game.battle() else { return };
        // Those who have arrived since stay off the field until their report is shown.
        let tokens = &mut self.view.tokens;
        for (id, _) in battle.roster.iter().skip(tokens.len()) {
            tokens.push(Token::of(session.rules(), battle, id));
            tokens[id.0].present = false;
        }
        self.beats = direct(session.rules(), battle, tokens, &reports);
        while skips_steps && self.beats.front().is_some_and(|beat| beat.is_step) {
            self.start_beat(session);
            self.beats.pop_front();
        }
        self.start_beat(session);
    }

    fn start_beat(&mut self, session: &mut Session) {
        let Some(beat) = self.beats.front() else { return self.catch_up(session) };
        if let Some((id, token)) = beat.change {
            self.view.tokens[id.0] = token;
        }
        for (index, token) in self.view.tokens.iter_mut().enumerate() {
            let own = beat.act.filter(|(id, _)| id.0 == index && session.options.animation);
            token.act = own.map(|(_, act)| act);
        }
        self.began = session.ticks;
        beat.focus.iter().for_each(|&square| session.camera.look_at(square, 1));
        if let Some(noise) = beat.noise {
            session.sound(noise);
        }
        if let Some((mood, words)) = &beat.words {
            session.tell(*mood, words);
            session.log.follow();
        }
    }

    fn catch_up(&mut self, session: &mut Session) {
        let Some(battle) = session.game.battle() else { return };
        self.view = FieldView::of(session.rules(), battle);
        let active = self.view.tokens[battle.active().0];
        if !active.is_seen() {
            return;
        }
        session.camera.look_at(active.at, 2);
        // The nearest foe is brought into view too, or at least the way to it.
        let foes =
            self.view.tokens.iter().filter(|token| token.side != active.side && token.is_seen());
        if let Some(foe) = foes.map(Token::body).min_by_key(|it| it.range_to(active.at)) {
            foe.squares().for_each(|square| session.camera.look_at(square, 0));
            session.camera.look_at(active.at, i16::from(foe.range_to(active.at) > 2 * SIGHT));
        }
    }

    pub fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let Some(beat) = self.beats.front() else { return };
        let ticks = if session.options.animation { (session.ticks - self.began) as u32 } else { 0 };
        if let Some((id, battle)) = beat.entrance.zip(session.game.battle()) {
            let art = self.view.tokens[id.0].art(&canvas.looks.gallery);
            return draw_entrance(canvas, art, &battle[id].creature.name, Moment::after(ticks));
        }
        let struck = beat.figure.as_ref().zip(beat.change).and_then(|(figure, (id, _))| {
            let token = self.view.tokens[id.0];
            Some((figure, token, session.camera.area_of_body(token.body())?))
        });
        if let Some((_, token, area)) = struck
            && session.options.flashes
            && session.options.animation
            && ticks < FLASH_TICKS
            && token.is_seen()
        {
            let figure = token.figure(&canvas.looks.gallery, area);
            canvas.page.figure(Figure { silhouette: Some(Colour::White), ..figure.within(VIEW) });
        }
        if let Some(visual) = &beat.visual {
            visual.draw(session, canvas, Moment::after(ticks));
        }
        if let Some(((figure, colour), _, area)) = struck {
            let plate =
                area.intersection(VIEW).centre(figure.len() as i32 * GLYPH_WIDTH + 4, GLYPH_HEIGHT);
            canvas.fill(plate, Colour::Black);
            canvas.symbols(plate.corner().moved(2, 0), figure, *colour);
        }
    }
}

/// The field goes dark round a master who fills the view.
fn draw_entrance(canvas: &mut Canvas, art: ArtId, name: &str, moment: Moment) {
    canvas.fill(VIEW, Colour::Black);
    for step in 0..4 {
        canvas.dither(VIEW.below(VIEW.height / 2 + step * 40), Colour::Red, 6 + 12 * step as u8);
    }
    canvas.acting(Figure::new(art, MASTER), Cycle::Threaten, moment);
    draw_caption(canvas, name);
}
