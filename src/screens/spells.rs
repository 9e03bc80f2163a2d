//! The list of a caster's spells, and the way from choosing a power to using it.

use super::battle::Aiming;
use super::book::Book;
use super::canvas::WIDE;
use super::log::Line;
use super::pick_item::PickItem;
use super::widgets::{List, PickMember};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::content::Colour;
use crate::game::{Halt, Member, Target, powers};
use crate::gfx::{Point, Rect};
use crate::rules::combat::{Aim, AimedAction};
use crate::rules::magic::{Area, Caster, Power, Range, Source, Spell, casting};
use crate::rules::{Id, Pool, Refusal};

const HEADER: Point = WIDE.corner().moved(16, 32);
const ROWS: Rect = Rect::new(8, 58, 624, 240);
const DESCRIPTION: Rect = Rect::new(16, 308, 608, 32);

/// The list that a member casts from: its books if it has a calling, and else its class's spells.
pub(super) fn list(session: &Session, who: Member, halt: Halt) -> Response<Box<dyn Screen>> {
    Ok(match session.game.member(who).career {
        Some(_) => Box::new(Book::new(session, who, halt)?),
        None => Box::new(SpellList::new(session, who, halt)?),
    })
}

/// How either kind of list is shown.
pub(super) struct Table<'a> {
    pub title: String,
    pub header: String,
    pub rows: Vec<Line>,
    pub highlighted: Option<&'a Power>,
    pub prompt: String,
    /// What Enter does.
    pub verb: &'static str,
}

impl Table<'_> {
    pub fn draw(self, session: &Session, canvas: &mut Canvas, list: List) {
        canvas.wide(session, &self.title);
        canvas.text(HEADER, self.header, Colour::Cyan);
        list.draw(canvas, ROWS, self.rows);
        canvas.rule(Rect { y: ROWS.bottom() + 4, ..WIDE });
        if let Some(power) = self.highlighted {
            canvas.paragraph(DESCRIPTION, &power.description, Colour::White);
        }
        canvas.prompt(&self.prompt);
        canvas.hints(&[("↑↓", "spell"), ("A-Z", "find"), ("Enter", self.verb), ("Esc", "back")]);
    }
}

struct SpellList {
    who: Member,
    halt: Halt,
    list: List,
}

/// Whether a member could use a power now, and whom it would take in.
pub(super) fn check(session: &Session, who: Member, source: Source, halt: Halt) -> Response<Area> {
    Ok(match session.game.battle() {
        Some(battle) => AimedAction::new(battle, session.rules(), Aim::Invoke(source))
            .check()
            .map(|()| AimedAction::new(battle, session.rules(), Aim::Invoke(source)).area())?,
        None => session.game.check_power(who, source, halt)?.area,
    })
}

/// Uses a power, first asking for a target if it needs one.
pub(super) fn wield(session: &mut Session, who: Member, source: Source, halt: Halt) -> Response {
    let area = check(session, who, source, halt)?;
    if session.game.battle().is_some() {
        return Aiming::begin(session, Aim::Invoke(source));
    }
    // The list of spells is left once one is chosen, but a pack stays open.
    let leaves = !matches!(source, Source::Item(_));
    let show = |screen| if leaves { Flow::Swap(screen) } else { Flow::Open(screen) };
    if area == Area::Item {
        let work = move |session: &mut Session, holder, slot| {
            session.game.invoke(who, source, Target::Item(holder, slot), halt)
        };
        return Ok(show(Box::new(PickItem::new(
            "On what?",
            powers::craft_targets(session.game.party(), session.game.rules(), who, source),
            work,
        )?)));
    }
    if !area.picks_member() {
        session.game.invoke(who, source, who, halt)?;
        return Ok(if leaves { Flow::Close } else { Flow::Stay });
    }
    let neediest = Member::all()
        .max_by_key(|&member| (session.game.member(member).health.missing(), member == who))
        .unwrap_or(who);
    let pick = PickMember::new("On whom?", neediest, move |session, target| {
        Flow::close_after(session.game.invoke(who, source, target, halt))
    });
    Ok(show(Box::new(pick)))
}

impl SpellList {
    /// Starts on the first spell that can be cast here.
    pub fn new(session: &Session, who: Member, halt: Halt) -> Response<Self> {
        let caster = session.game.member(who);
        caster.check_able()?;
        if caster.lore.known == 0 {
            return Err(Refusal::NoSpells(caster.name.clone()).into());
        }
        let first = casting::spells(caster, session.rules())
            .position(|(id, _)| check(session, who, Source::Spell(id), halt).is_ok());
        Ok(Self { who, halt, list: List::starting_at(first.unwrap_or(0)) })
    }

    fn spells<'a>(&self, session: &'a Session) -> Vec<(Id<Spell>, &'a Spell)> {
        casting::spells(session.game.member(self.who), session.rules()).collect()
    }

    fn row(&self, session: &Session, id: Id<Spell>, spell: &Spell) -> Line {
        let power = &spell.power;
        let range = match (
            &power.range,
            power.reach(Caster::of(session.rules(), session.game.member(self.who))),
        ) {
            (Range::Touch, _) => "touch".into(),
            (_, Some(squares @ 1..)) => squares.to_string(),
            _ => "-".into(),
        };
        let lasts = power.duration.as_ref().map_or("-".into(), ToString::to_string);
        let usable = check(session, self.who, Source::Spell(id), self.halt).is_ok();
        let (when, area) = (power.when.to_string(), power.area.to_string());
        let text = format!(
            "{}{:<30}{}{:>4}  {when:<8}{range:<6}{area:<11}{lasts}",
            if usable { '•' } else { ' ' },
            power.name,
            spell.level,
            spell.cost.max(spell.toll)
        );
        (if usable { Colour::White } else { Colour::Ash }, text)
    }
}

impl Screen for SpellList {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Spells
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let spells = self.spells(session);
        self.list
            .find(input, &spells.iter().map(|(_, it)| it.power.name.as_str()).collect::<Vec<_>>());
        match self.list.handle(input, spells.len()).map(|index| spells[index].0) {
            Some(id) => wield(session, self.who, Source::Spell(id), self.halt),
            None => Ok(Flow::close_on_esc(input)),
        }
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (caster, spells) = (session.game.member(self.who), self.spells(session));
        let Pool { now, most } = caster.magic;
        let table = Table {
            title: format!("{}'s spells: {now} of {most} magic points", caster.name),
            header: format!(
                "{:<28}Lvl  MP  {:<8}{:<6}{:<11}Lasts",
                "Spell", "When", "Range", "Area"
            ),
            rows: spells.iter().map(|&(id, spell)| self.row(session, id, spell)).collect(),
            highlighted: self.list.pick(&spells).map(|(_, spell)| &*spell.power),
            prompt: "Cast which spell? A dot marks those that can be cast now.".into(),
            verb: "cast",
        };
        table.draw(session, canvas, self.list);
    }
}
