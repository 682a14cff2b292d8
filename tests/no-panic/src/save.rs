//! Saved games, in a flash that may hold anything and fail at any call.

use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use hedgerow_firmware::save::{Progress, Store};

use crate::{any, keep};

struct Flash;

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        keep((offset, bytes));
        any()
    }

    fn capacity(&self) -> usize {
        any()
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 256;
    const ERASE_SIZE: usize = 4096;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        keep((from, to));
        any()
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        keep((offset, bytes));
        any()
    }
}

pub fn all() {
    keep((Progress::default(), Progress::from_bytes(any())));
    let progress: &Progress = any();
    keep((progress.levels_won(), progress.stars(), progress.to_bytes()));
    Progress::merge(any(), any());

    keep(Store::new(Flash, any()));
    let store: &mut Store<Flash> = any();
    keep((store.load(), store.save(any())));
}
