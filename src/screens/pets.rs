//! The party's pets, and what they can be told to do.

use strum::{Display, VariantArray};

use super::canvas::SIDE;
use super::widgets::{Entry, List, Menu, PickMember, draw_likeness};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::content::Colour;
use crate::game::{Game, Keeping, PET_LIMIT, Pet};
use crate::gfx::{GLYPH_HEIGHT, Rect};
use crate::rules::{Abilities, NAME_LIMIT, Profile};

const LIKENESS: Rect = Rect::new(16, 16, 320, 240);
const DESCRIPTION: Rect = Rect::new(16, 264, 320, 76);
const NAMES: Rect = Rect::new(SIDE.x + 8, 44, SIDE.width - 16, PET_LIMIT as i32 * GLYPH_HEIGHT);
const FACTS: Rect = Rect { y: NAMES.bottom() + 16, height: 228, ..NAMES };

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Action {
    Name,
    Feed,
    Heal,
    Leash,
    Stay,
    Pilfer,
    Tack,
    Ride,
    Exit,
}

pub(super) struct PetsScreen {
    list: List,
    menu: Menu<Action>,
}

impl PetsScreen {
    pub fn new(session: &Session) -> Response<Self> {
        if session.game.party().pets.0.is_empty() {
            return Err("You have no pet. A stray would follow you for food, or anything for a scroll of taming.".into());
        }
        Ok(Self { list: List::default(), menu: Menu::bar(Action::VARIANTS, Action::Exit) })
    }
}

fn temper(tameness: u8) -> &'static str {
    match tameness {
        Pet::DEVOTED.. => "Devoted",
        Pet::TRUSTY.. => "Trusty",
        Pet::NEWLY_TAMED.. => "Tame",
        _ => "Half wild",
    }
}

fn whereabouts(game: &Game, pet: &Pet) -> String {
    let name = |map| &game.world().maps[map].name;
    match pet.keeping {
        Keeping::AtHeel if pet.is_saddled => "At your heels, and saddled.".into(),
        Keeping::AtHeel => "At your heels.".into(),
        Keeping::Leashed => "On the leash.".into(),
        Keeping::Ridden => "Being ridden, and so out of any fight.".into(),
        Keeping::Waiting(spot) => format!("Waiting to be called: {}.", name(spot.map)),
        Keeping::Lost(spot) => format!("Left behind: {}.", name(spot.map)),
    }
}

fn draw_facts(canvas: &mut Canvas, game: &Game, pet: &Pet) {
    let (monsters, health) = (&game.rules().monsters, pet.body.health);
    let monster = &monsters[pet.body.kind];
    let Profile { armor, blows, damage, .. } = monster.profile;
    let grown = monster.grows.map(|next| format!("{} hit points", monsters[next].health.least()));
    let facts = [
        ("Kind", monster.name.clone()),
        ("Hit points", format!("{}/{}", health.now, health.most)),
        ("Armor", armor.to_string()),
        ("Damage", format!("{blows} x {damage}")),
        ("Stomach", pet.stomach.hunger().to_string()),
        ("Temper", format!("{} ({})", temper(pet.tameness), pet.tameness)),
    ];
    let mut left = FACTS;
    for (label, value) in facts.into_iter().chain(grown.map(|it| ("Grows at", it))) {
        canvas.entry(left.corner(), FACTS.columns(), label, value, Colour::White);
        left = left.below(GLYPH_HEIGHT);
    }
    let left = canvas.paragraph(left.inset(0, 8), &whereabouts(game, pet), Colour::Cyan);
    if pet.is_frail() {
        canvas.paragraph(left, "Badly hurt. A fall in the next fight would be fatal.", Colour::Red);
    }
}

impl Screen for PetsScreen {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Pets
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let count = session.game.party().pets.0.len();
        let Some((action, index)) = self.menu.handle_with(&mut self.list, count, input) else {
            return Ok(Flow::Stay);
        };
        session.log.clear_window();
        let game = &mut session.game;
        match action {
            Action::Name => {
                return Ok(Flow::open(Entry::text("Name:", NAME_LIMIT, move |session, name| {
                    Flow::close_after(session.game.name_pet(index, &name))
                })));
            }
            Action::Feed => game.feed_pet(index)?,
            Action::Heal => game.heal_pet(index)?,
            Action::Leash => game.toggle_leash(index)?,
            Action::Stay => game.toggle_stay(index)?,
            Action::Pilfer => game.pilfer(index)?,
            Action::Tack => game.toggle_saddle(session.active, index)?,
            Action::Ride if game.party().pets.0[index].keeping == Keeping::Ridden => {
                game.toggle_ride(session.active, index)?
            }
            Action::Ride => {
                let lancer = game
                    .party()
                    .able()
                    .find(|&who| game.member(who).has_ability(game.rules(), Abilities::CHIVALRY));
                let mount = move |session: &mut Session, who| {
                    Flow::close_after(session.game.toggle_ride(who, index))
                };
                return Ok(Flow::swap(PickMember::new(
                    "Who will ride?",
                    lancer.unwrap_or(session.active),
                    mount,
                )));
            }
            Action::Exit => return Ok(Flow::Close),
        }
        Ok(if game.party().pets.0.is_empty() { Flow::Close } else { Flow::Stay })
    }

    fn refresh(&mut self, session: &mut Session) {
        let is_away =
            self.list.pick(&session.game.party().pets.0).is_some_and(|it| !it.is_present());
        self.menu.relabel(Action::Stay, if is_away { "Call" } else { "Stay" });
        let is_ridden = self
            .list
            .pick(&session.game.party().pets.0)
            .is_some_and(|it| it.keeping == Keeping::Ridden);
        let is_saddled =
            self.list.pick(&session.game.party().pets.0).is_some_and(|it| it.is_saddled);
        self.menu.relabel(Action::Tack, if is_saddled { "Unsaddle" } else { "Tack Up" });
        self.menu.relabel(Action::Ride, if is_ridden { "Dismount" } else { "Ride" });
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (game, pets) = (&session.game, &session.game.party().pets.0);
        canvas.stage(session);
        canvas.heading(SIDE, "Pets");
        self.list.draw(canvas, NAMES, pets.iter().map(|pet| (Colour::Grey, pet.name.clone())));
        canvas.rule(Rect { y: NAMES.bottom() + 6, ..SIDE });
        if let Some(pet) = self.list.pick(pets) {
            let monster = &game.rules().monsters[pet.body.kind];
            draw_likeness(canvas, monster.art, LIKENESS);
            canvas.paragraph(DESCRIPTION, &monster.description, Colour::White);
            draw_facts(canvas, game, pet);
        }
        self.menu.draw_bar(canvas);
        canvas.hints(&[("↑↓", "pet"), ("Esc", "back")]);
    }
}
