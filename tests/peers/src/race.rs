//! Timing two contestants fairly.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::heap::peak_of;

pub const HEADER: &str =
    "job\tside\tpeer\tours_ns\tpeer_ns\tspeedup\ttarget\tours_bytes\tpeer_bytes";

const MIN_ROUNDS: u32 = 2;
const TIME_PER_RACE: Duration = Duration::from_millis(1500);

/// How many different inputs make a batch. With too few, the branch predictor learns them.
pub fn batch_len(side: u16) -> usize {
    (1 << 18) / usize::from(side).pow(2) + 1
}

pub struct Race {
    pub job: &'static str,
    pub side: u16,
    pub peer: &'static str,
    pub target: f64,
    pub inputs: usize,
    /// The bytes of one input as we hold it and as the peer does.
    pub input_bytes: [usize; 2],
}

impl Race {
    /// Checks both answers to each input, then prints the best batch time of each contestant.
    ///
    /// Both allocate their memory within the time, so ours pays for clearing it twice.
    pub fn run<A, B>(
        &self,
        ours: impl Fn(usize) -> A,
        theirs: impl Fn(usize) -> B,
        check: impl Fn(usize, A, B),
    ) {
        let mut peaks = [0; 2];
        for input in 0..self.inputs {
            let ((a, our_peak), (b, their_peak)) =
                (peak_of(|| ours(input)), peak_of(|| theirs(input)));
            peaks = [peaks[0].max(our_peak), peaks[1].max(their_peak)];
            check(input, a, b);
        }
        let (began, mut rounds, mut best) = (Instant::now(), 0, [f64::MAX; 2]);
        while rounds < MIN_ROUNDS || began.elapsed() < TIME_PER_RACE {
            best = [
                best[0].min(self.time(&ours)),
                best[1].min(self.time(&theirs)),
            ];
            rounds += 1;
        }
        let cells = f64::from(self.side).powi(2);
        let [ours_ns, peer_ns] = best.map(|nanoseconds| nanoseconds / cells);
        let [ours_bytes, peer_bytes] =
            [0, 1].map(|who| (peaks[who] + self.input_bytes[who]) as f64 / cells);
        let Self {
            job,
            side,
            peer,
            target,
            ..
        } = self;
        let speedup = peer_ns / ours_ns;
        println!(
            "{job}\t{side}\t{peer}\t{ours_ns:.1}\t{peer_ns:.1}\t{speedup:.2}\t{target}\t{ours_bytes:.3}\t{peer_bytes:.3}"
        );
    }

    fn time<T>(&self, work: impl Fn(usize) -> T) -> f64 {
        let began = Instant::now();
        for input in 0..self.inputs {
            black_box(work(black_box(input)));
        }
        began.elapsed().as_nanos() as f64 / self.inputs as f64
    }
}
