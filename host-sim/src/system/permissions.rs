//! Who may use a file, handed on to the file that replaces it.

use std::fs::File;
use std::io;

pub fn copy(old: &File, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    copy_owner_and_attributes(old, new)?;
    let permissions = old.metadata()?.permissions();
    // A file system with one mode for all its files may refuse even to set that one.
    if new.metadata()?.permissions() != permissions {
        new.set_permissions(permissions)?;
    }
    Ok(())
}

#[cfg(unix)]
fn copy_owner_and_attributes(old: &File, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    use xattr::FileExt;

    const ACCESS_LIST: &str = "system.posix_acl_access";

    // The folder may have given the new file a list that the old one did not have.
    _ = new.remove_xattr(ACCESS_LIST);
    for name in old.list_xattr().into_iter().flatten() {
        let copied = old
            .get_xattr(&name)
            .and_then(|value| new.set_xattr(&name, &value.unwrap_or_default()));
        // Others may be the system's to set, but this one decides who can read the file.
        if name == ACCESS_LIST {
            copied?;
        }
    }
    // Only root may give a file away, while any member of a group may choose that group.
    let about = old.metadata()?;
    _ = fchown(new, None, Some(about.gid()));
    _ = fchown(new, Some(about.uid()), None);
    Ok(())
}
