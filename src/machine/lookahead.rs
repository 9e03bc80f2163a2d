//! Uses the time between keys to render what the next key could show.

use std::collections::VecDeque;

use crate::content::{Files, Looks};
use crate::gfx::{Display, Effort, Motif};
use crate::screens::{Desk, Foresight};

/// About 5 ms, so that a tick ends on time even if it goes over by a whole picture.
const EFFORT_PER_TICK: Effort = 500_000;
const EFFORT_TO_FORESEE_PAGE: Effort = 10_000;

#[derive(Default)]
pub(super) struct Lookahead {
    foresight: Foresight,
    /// What is left to prepare of the last page foreseen.
    motifs: VecDeque<Motif>,
}

impl Lookahead {
    /// Does one tick's share of the work, if any is left.
    pub fn work(&mut self, desk: &Desk, display: &mut Display) {
        if self.foresight.keep_up(desk) {
            self.motifs = Foresight::portraits(desk).motifs().into();
        }
        let mut spent = 0;
        while spent < EFFORT_PER_TICK {
            if let Some(motif) = self.motifs.pop_front() {
                spent += display.prepare(&desk.content.looks, motif);
            } else if let Some(page) = self.foresight.next_page(desk) {
                self.motifs.extend(page.motifs());
                spent += EFFORT_TO_FORESEE_PAGE;
            } else {
                break;
            }
        }
    }
}

/// A display with the title ready. It reads the looks for itself, so as not to wait for the rest of
/// the content, whose loader reports any mistake in them.
pub(super) fn warm_display(files: &Files) -> Display {
    let mut display = Display::new();
    if let Ok(looks) = Looks::load(files) {
        for motif in Foresight::title(&looks).motifs() {
            display.prepare(&looks, motif);
        }
    }
    display
}

#[cfg(test)]
mod tests {
    use crate::{Key, Machine, Setup};

    #[test]
    fn idle_ticks_leave_a_key_nothing_to_render_and_change_nothing_else() {
        let [mut idler, mut hurrier] = [(); 2].map(|()| Machine::new(&Setup::default()).unwrap());
        for machine in [&mut idler, &mut hurrier] {
            machine.quick_start();
            machine.press(Key::Char('m'));
        }
        for key in [Key::Left, Key::Right, Key::Up, Key::Enter] {
            for _ in 0..30 {
                idler.frame();
                idler.tick();
            }
            let prepared = idler.display.effort();
            idler.press(key);
            hurrier.press(key);
            assert_eq!(idler.frame(), hurrier.frame());
            assert_eq!(idler.hash(), hurrier.hash());
            assert_eq!(idler.display.effort(), prepared, "{key}");
        }
    }

    #[test]
    fn the_title_is_ready_and_a_machine_that_no_one_watches_renders_nothing_more() {
        let mut machine = Machine::new(&Setup::default()).unwrap();
        let at_start = machine.display.effort();
        machine.frame();
        machine.quick_start();
        (0..30).for_each(|_| machine.tick());
        assert_eq!(machine.display.effort(), at_start);
    }
}
