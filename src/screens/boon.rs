//! Asks what a wish, a controlled polymorph or a genocide is to do.

use super::widgets::{Confirm, Entry, Offer, Picker};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::game::{Claim, Member, Wish, boons};
use crate::hardware::keyboard::Key;
use crate::rules::{Boon, Id, Monster, Profile, Rules};
use crate::text::capitalised;

const WISH_LIMIT: usize = 50;

/// A prompt that cannot be left without giving up what it offers.
pub(super) struct BoonScreen(Box<dyn Screen>);

impl BoonScreen {
    pub fn new(session: &Session, who: Member, boon: Boon) -> Self {
        let (game, member) = (&session.game, session.game.member(who));
        let question = match boon {
            Boon::Wish => {
                return Self(Box::new(Entry::text(
                    format!("{} wishes for:", member.name),
                    WISH_LIMIT,
                    wish,
                )));
            }
            Boon::Shape => format!("{} becomes what?", member.name),
            // A curse does not announce itself.
            Boon::Genocide | Boon::Plague => "Wipe out which kind?".into(),
            Boon::Extinction => "Wipe out whose whole family?".into(),
        };
        let kinds = boons::candidates(game.facts(), member, boon).into_iter();
        let mut offers: Vec<_> =
            kinds.map(|kind| monster_offer(game.rules(), kind, boon)).collect();
        offers.extend((boon == Boon::Shape).then(|| Offer {
            value: Claim::NewSelf,
            name: "Your new self".into(),
            note: String::new(),
            about: "The same shape, but not the same person. The level and each attribute move by up to 2, either way.".into(),
            art: Some(member.art(game.rules())),
        }));
        Self(Box::new(Picker::new(question, offers, claim)))
    }
}

fn claim(session: &mut Session, claim: Claim) -> Response {
    session.game.claim_boon(claim)?;
    Ok(Flow::Home)
}

/// Says what was understood before it is granted.
fn wish(session: &mut Session, text: String) -> Response {
    let wish = Wish::read(session.rules(), &session.game.state().delve, &text)?;
    let question = format!("{}?", capitalised(&wish.name(session.rules())));
    Ok(Flow::open(Confirm::new(question, move |session| claim(session, Claim::Wish(wish)))))
}

fn monster_offer(rules: &Rules, kind: Id<Monster>, boon: Boon) -> Offer<Claim> {
    let monster = &rules.monsters[kind];
    let Profile { armor, blows, damage, .. } = monster.profile;
    let about = match boon {
        Boon::Shape => {
            let gifts = Some(monster.intrinsics)
                .filter(|it| !it.is_empty())
                .map(|it| format!(" Has {it}."));
            format!(
                "{} hit points, armor {armor}, {blows} x {damage}.{}",
                monster.health.double_mean() / 2,
                gifts.unwrap_or_default()
            )
        }
        Boon::Extinction => format!("Family: {}. {}", monster.family, monster.description),
        Boon::Wish | Boon::Genocide | Boon::Plague => monster.description.clone(),
    };
    Offer {
        value: Claim::Monster(kind),
        name: monster.name.clone(),
        note: format!("level {:>2}", monster.level),
        about,
        art: Some(monster.art),
    }
}

impl Screen for BoonScreen {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Boon
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        if input != Input::Key(Key::Esc) {
            return self.0.input(session, input);
        }
        let forgo = |session: &mut Session| claim(session, Claim::Nothing);
        Ok(Flow::open(Confirm::new("Let the magic go to waste?", forgo).warily()))
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        self.0.draw(session, canvas);
    }

    fn is_overlay(&self) -> bool {
        self.0.is_overlay()
    }
}
