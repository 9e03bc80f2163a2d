//! The spells that a caster knows by its class.

use super::invocation::{check, invoke};
use super::table::Table;
use crate::content::Colour;
use crate::game::{Halt, Member};
use crate::rules::magic::{Caster, Range, Source, Spell, casting};
use crate::rules::{Id, Pool, Refusal};
use crate::screens::log::Line;
use crate::screens::widgets::List;
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};

pub(super) struct ClassList {
    who: Member,
    halt: Halt,
    list: List,
}

impl ClassList {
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

impl Screen for ClassList {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Spells
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let spells = self.spells(session);
        self.list
            .find(input, &spells.iter().map(|(_, it)| it.power.name.as_str()).collect::<Vec<_>>());
        match self.list.handle(input, spells.len()).map(|index| spells[index].0) {
            Some(id) => invoke(session, self.who, Source::Spell(id), self.halt),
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
