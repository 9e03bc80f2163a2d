//! A thread that writes files in the order asked, so that no frame waits for the disk.

use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, thread};

use crate::text::{FileError, Parsed};

#[derive(Debug)]
pub(super) struct Writer<Job> {
    jobs: Sender<Job>,
    outcomes: Receiver<Parsed<()>>,
    pending: usize,
    /// Of the last job that was started and not waited for.
    failure: Option<FileError>,
}

impl<Job> Writer<Job> {
    pub fn spawn(mut write: impl FnMut(Job) -> Parsed<()> + Send + 'static) -> io::Result<Self>
    where
        Job: Send + 'static,
    {
        let ((jobs, queue), (report, outcomes)) = (mpsc::channel(), mpsc::channel());
        let work = move || queue.into_iter().try_for_each(|job| report.send(write(job)));
        thread::Builder::new().name("writer".into()).spawn(work)?;
        Ok(Self { jobs, outcomes, pending: 0, failure: None })
    }

    pub fn start(&mut self, job: Job) {
        // If the thread has gone, the outcome says so.
        _ = self.jobs.send(job);
        self.pending += 1;
    }

    /// Does a job after those before it, and waits for it.
    pub fn run(&mut self, job: Job) -> Parsed<()> {
        self.wait();
        self.start(job);
        self.next_outcome()
    }

    pub fn wait(&mut self) {
        while self.pending > 0 {
            self.failure = self.next_outcome().err();
        }
    }

    pub fn is_busy(&mut self) -> bool {
        while self.pending > 0
            && let Ok(outcome) = self.outcomes.try_recv()
        {
            self.pending -= 1;
            self.failure = outcome.err();
        }
        self.pending > 0
    }

    pub fn take_failure(&mut self) -> Option<FileError> {
        self.failure.take()
    }

    fn next_outcome(&mut self) -> Parsed<()> {
        self.pending -= 1;
        self.outcomes.recv().map_err(|_| FileError::new("saves", "their writer has crashed"))?
    }
}

impl<Job> Drop for Writer<Job> {
    fn drop(&mut self) {
        self.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_is_held_up_holds_up_no_one_and_its_failure_is_kept() {
        let (release, disk) = mpsc::channel();
        let mut writer = Writer::spawn(move |()| disk.recv().unwrap()).unwrap();
        writer.start(());
        assert!(writer.is_busy());
        let full = FileError::new("auto.sav", "no space");
        release.send(Err(full.clone())).unwrap();
        release.send(Ok(())).unwrap();
        assert_eq!(writer.run(()), Ok(()));
        assert_eq!((writer.is_busy(), writer.take_failure()), (false, Some(full)));
    }
}
