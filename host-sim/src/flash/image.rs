//! A firmware image as the bytes that go into flash.

use anyhow::{Context, Result, bail, ensure};
use crc::{CRC_32_MPEG_2, Crc};
use elf::{ElfBytes, abi, endian::LittleEndian};
use hedgerow_firmware::wiring::Block;

use super::{Chip, uf2};

/// The address of the flash.
pub const FLASH: u64 = 0x1000_0000;
/// An image must end before the place where an RP2040 keeps progress.
const MOST_BYTES: u64 = 0x1f_c000;

pub struct Image {
    pub chip: Chip,
    /// From the start of the flash.
    pub(super) bytes: Vec<u8>,
}

impl Image {
    /// An ELF file with its debugging information is a small part of this.
    pub const MOST_FILE_BYTES: u64 = 100_000_000;

    /// Reads an ELF or a UF2 file.
    pub fn read(file: &[u8]) -> Result<Self> {
        ensure!(
            file.len() as u64 <= Self::MOST_FILE_BYTES,
            "it is over 100 MB, which no image is"
        );
        let parts = if file.starts_with(&abi::ELFMAGIC) {
            segments(file).context("it is a damaged ELF file")?
        } else if file.starts_with(uf2::START) {
            uf2::read(file)?
        } else {
            bail!("it is neither an ELF nor a UF2 file");
        };
        let mut bytes = Vec::new();
        for (address, part) in parts {
            let start = address.checked_sub(FLASH).filter(|start| *start < FLASH);
            let start = start.context("it is not for the flash of an RP2040 or an RP2350")?;
            let end = start + part.len() as u64;
            ensure!(
                end <= MOST_BYTES,
                "it reaches past 2,032 KiB, where progress is kept"
            );
            bytes.resize(bytes.len().max(end as usize), 0);
            bytes[start as usize..end as usize].copy_from_slice(part);
        }
        let chip = chip_of(&bytes).context("neither an RP2040 nor an RP2350 would start it")?;
        Ok(Self { chip, bytes })
    }

    fn block_start(&self) -> Option<usize> {
        (self.bytes.windows(Block::BYTES)).position(|bytes| bytes.starts_with(Block::MARK))
    }

    pub(super) fn block(&self) -> Option<Block> {
        Some(Block(*self.bytes[self.block_start()?..].first_chunk()?))
    }

    pub(super) fn set_block(&mut self, block: &Block) {
        if let Some(start) = self.block_start() {
            self.bytes[start..][..Block::BYTES].copy_from_slice(&block.0);
        }
    }
}

/// What an ELF file loads, and where.
fn segments(file: &[u8]) -> Result<Vec<(u64, &[u8])>> {
    let elf = ElfBytes::<LittleEndian>::minimal_parse(file)?;
    let segments = elf.segments().into_iter().flatten();
    segments
        .filter(|segment| segment.p_type == abi::PT_LOAD && segment.p_filesz > 0)
        .map(|segment| Ok((segment.p_paddr, elf.segment_data(&segment)?)))
        .collect()
}

/// Looks for what each boot ROM does: a loader with its checksum, or a block that defines an Arm image.
fn chip_of(bytes: &[u8]) -> Option<Chip> {
    const ARM_IMAGE_DEF: [u8; 8] = [0xd3, 0xde, 0xff, 0xff, 0x42, 0x01, 0x21, 0x10];
    let (loader, checksum) = bytes.first_chunk::<256>()?.split_at(252);
    if Crc::<u32>::new(&CRC_32_MPEG_2)
        .checksum(loader)
        .to_le_bytes()
        == checksum
    {
        return Some(Chip::Rp2040);
    }
    (bytes
        .windows(8)
        .take(4096)
        .any(|item| item == ARM_IMAGE_DEF))
    .then_some(Chip::Rp2350)
}
