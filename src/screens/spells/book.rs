//! The books that a caster has at hand, and any powers of its birth or shape: studying and casting.

use super::invocation::{check, invoke};
use super::table::Table;
use crate::content::Colour;
use crate::game::{Halt, Member, powers};
use crate::rules::magic::{Mastery, Power, Price, Source, casting, failure, study};
use crate::rules::{Creature, Refusal, Rules};
use crate::screens::log::Line;
use crate::screens::widgets::{Confirm, List};
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};

pub(super) struct Book {
    who: Member,
    halt: Halt,
    sources: Vec<Source>,
    list: List,
}

/// What a source is, whether or not it can be used now.
fn power_of<'a>(rules: &'a Rules, caster: &Creature, source: Source) -> Option<&'a Power> {
    match source {
        Source::Book(id) => Some(&rules.book_spells[id].power),
        Source::Innate(id) => Some(&rules.innates[id].power),
        Source::Talent(index) => caster.talents(rules).get(index).map(|talent| &*talent.power),
        Source::Spell(_) | Source::Item(_) | Source::Hurled(_) => None,
    }
}

impl Book {
    /// Starts on a spell that could be learnt, or else on one that could be cast.
    pub fn new(session: &Session, who: Member, halt: Halt) -> Response<Self> {
        let (caster, sources) = (
            session.game.member(who),
            powers::at_hand(session.game.site(), session.game.member(who)),
        );
        if sources.is_empty() {
            return Err(match caster.discipline(session.rules()) {
                Some(_) => format!("{} has no book at hand.", caster.name).into(),
                None => Refusal::NoSpells(caster.name.clone()).into(),
            });
        }
        let mut book = Self { who, halt, sources, list: List::default() };
        let first = |test: fn(&Self, &Session, Source) -> bool| {
            book.sources.iter().position(|&it| test(&book, session, it))
        };
        book.list =
            List::starting_at(first(Self::can_learn).or(first(Self::can_cast)).unwrap_or(0));
        Ok(book)
    }

    fn can_cast(&self, session: &Session, source: Source) -> bool {
        check(session, self.who, source, self.halt).is_ok()
    }

    fn can_learn(&self, session: &Session, source: Source) -> bool {
        let (rules, caster) = (session.rules(), session.game.member(self.who));
        matches!(source, Source::Book(id) if study::mastery(caster, rules, id) == Mastery::Unknown)
            && session.game.is_roaming()
            && study::due(caster, rules) > 0
    }

    fn choose(&self, session: &mut Session, source: Source) -> Response {
        let (who, halt, caster) = (self.who, self.halt, session.game.member(self.who));
        if let Source::Book(id) = source
            && !study::mastery(caster, session.rules(), id).is_castable()
        {
            session.game.study_spell(who, id)?;
            return Ok(Flow::Stay);
        }
        check(session, who, source, halt)?;
        if casting::cost(caster, session.rules(), source) <= caster.magic.now {
            return invoke(session, who, source, halt);
        }
        let question = format!("{} lacks the mana, and will faint. Try anyway?", caster.name);
        Ok(Flow::swap(
            Confirm::new(question, move |session| invoke(session, who, source, halt)).warily(),
        ))
    }

    fn row(&self, session: &Session, source: Source) -> Line {
        let (rules, caster) = (session.rules(), session.game.member(self.who));
        let (mark, colour) = match source {
            _ if self.can_cast(session, source) => ('•', Colour::White),
            _ if self.can_learn(session, source) => ('+', Colour::Green),
            _ => (' ', Colour::Ash),
        };
        let (name, area) = power_of(rules, caster, source)
            .map(|it| (it.name.as_str(), it.area.to_string()))
            .unwrap_or_default();
        let (place, figures) = match source {
            Source::Book(id) => {
                let (spell, mastery) = (&rules.book_spells[id], study::mastery(caster, rules, id));
                let terms = study::terms(caster, rules, id).zip(failure::chance(caster, rules, id));
                let figures = terms
                    .map(|(it, failure)| format!("{:>3}{:>6}{failure:>5}%", it.level, it.mana));
                (
                    format!("{}{}", spell.volume, spell.slot),
                    format!("{:<17}{mastery}", figures.unwrap_or_default()),
                )
            }
            Source::Innate(id) => (
                String::new(),
                match rules.innates[id].price {
                    Price::Experience(cost) => format!("{:>3}  {cost} XP", rules.innates[id].level),
                    Price::Nutrition(_) => format!("{:>3}  hunger", rules.innates[id].level),
                },
            ),
            _ => (String::new(), format!("{:>9}", casting::cost(caster, rules, source))),
        };
        (colour, format!("{mark}{place:<3}{name:<30}{area:<9}{figures}"))
    }

    fn prompt(rules: &Rules, caster: &Creature) -> String {
        let prays = caster.discipline(rules).is_some_and(|it| it.prays());
        match study::due(caster, rules) {
            0 => "Cast which? A dot marks those that can be cast now.".into(),
            due if prays => format!(
                "Enter on a plus asks for a prayer of that book: the god picks. To learn: {due}."
            ),
            due => format!(
                "A dot marks what can be cast, and a plus what can be learnt. To learn: {due}."
            ),
        }
    }

    fn title(caster: &Creature) -> String {
        let purse = if caster.is_ghost() {
            format!("{} XP to spend", caster.experience)
        } else {
            format!("{} of {} mana", caster.magic.now, caster.magic.most)
        };
        format!("{}: caster level {}, {purse}", caster.name, caster.caster_level())
    }
}

impl Screen for Book {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Book
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let caster = session.game.member(self.who);
        let names: Vec<_> = self
            .sources
            .iter()
            .map(|&it| power_of(session.rules(), caster, it).map_or("", |it| &it.name))
            .collect();
        self.list.find(input, &names);
        match self.list.handle(input, self.sources.len()) {
            Some(row) => self.choose(session, self.sources[row]),
            None => Ok(Flow::close_on_esc(input)),
        }
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (rules, caster) = (session.rules(), session.game.member(self.who));
        let chosen = self.list.pick(&self.sources).copied();
        let table = Table {
            title: Self::title(caster),
            header: format!("{:<33}{:<9}Lvl  Mana  Fail", "   Spell", "Area"),
            rows: self.sources.iter().map(|&it| self.row(session, it)).collect(),
            highlighted: chosen.and_then(|source| power_of(rules, caster, source)),
            prompt: Self::prompt(rules, caster),
            verb: if chosen.is_some_and(|it| self.can_learn(session, it)) {
                "learn"
            } else {
                "cast"
            },
        };
        table.draw(session, canvas, self.list);
    }
}
