//! UF2: blocks of 512 bytes, each with eight words of header and a page of flash.

use anyhow::{Context, Result, ensure};

use super::Chip;
use super::image::FLASH;

pub const START: &[u8; 8] = b"UF2\n\x57\x51\x5d\x9e";
const END: &[u8; 4] = b"\x30\x6f\xb1\x0a";
const BLOCK: usize = 512;
const HEADER: usize = 32;
const PAGE: usize = 256;

const NOT_FOR_FLASH: u32 = 1;
const HAS_FAMILY: u32 = 0x2000;
/// picotool adds a block of this family to an RP2350's file. It is no part of the image.
const ABSOLUTE_FAMILY: u32 = 0xe48b_ff57;

/// Each page's address and bytes.
pub fn read(file: &[u8]) -> Result<Vec<(u64, &[u8])>> {
    const CUT_SHORT: &str = "it is a UF2 file that is damaged or cut short: fetch it again";
    let (blocks, rest) = file.as_chunks::<BLOCK>();
    let (mut pages, mut expected) = (Vec::new(), None);
    for block in blocks {
        ensure!(block.starts_with(START) && block.ends_with(END), CUT_SHORT);
        let word = |nth: usize| u32::from_le_bytes(block.as_chunks().0[nth]);
        let [flags, address, length, _, count, family] = [2, 3, 4, 5, 6, 7].map(word);
        if flags & NOT_FOR_FLASH == 0 && (flags & HAS_FAMILY == 0 || family != ABSOLUTE_FAMILY) {
            let page = block[HEADER..BLOCK - END.len()].get(..length as usize);
            pages.push((address.into(), page.context(CUT_SHORT)?));
            expected = Some(count as usize);
        }
    }
    let is_whole = expected.is_some_and(|count| (pages.len()..=blocks.len()).contains(&count));
    ensure!(rest.is_empty() && is_whole, CUT_SHORT);
    Ok(pages)
}

/// The file that puts `image` at the start of the flash.
pub fn write(chip: Chip, image: &[u8]) -> Vec<u8> {
    let family = match chip {
        Chip::Rp2040 => 0xe48b_ff56,
        // Its secure Arm images.
        Chip::Rp2350 => 0xe48b_ff59,
    };
    let (mut file, count) = (Vec::new(), image.len().div_ceil(PAGE) as u32);
    for (nth, page) in (0..).zip(image.chunks(PAGE)) {
        let (start, length) = (file.len(), PAGE as u32);
        let header = [
            HAS_FAMILY,
            FLASH as u32 + nth * length,
            length,
            nth,
            count,
            family,
        ];
        file.extend(START);
        file.extend(header.map(u32::to_le_bytes).as_flattened());
        file.extend(page);
        file.resize(start + BLOCK - END.len(), 0);
        file.extend(END);
    }
    file
}
