//! The examples in a page of Markdown.

/// A fenced block of code.
#[derive(Debug)]
pub struct Block {
    /// The line of its opening fence, from 1.
    pub line: usize,
    /// What follows that fence.
    pub language: String,
    /// What is between the fences.
    pub code: String,
}

impl Block {
    /// The blocks of `page`, in order.
    pub fn all_in(page: &str) -> Vec<Self> {
        let (mut blocks, mut lines) = (Vec::new(), (1..).zip(page.lines()));
        while let Some((line, text)) = lines.next() {
            if let Some(language) = text.strip_prefix("```") {
                let inside = lines.by_ref().take_while(|&(_, text)| text != "```");
                let code = inside.flat_map(|(_, text)| [text, "\n"]).collect();
                blocks.push(Self {
                    line,
                    language: language.into(),
                    code,
                });
            }
        }
        blocks
    }
}

/// A script that runs `hedgerow`, and the output that its page shows, if any.
#[derive(Debug)]
pub struct ShellExample {
    /// The script.
    pub script: Block,
    /// Its standard output.
    pub shown: Option<String>,
}

impl ShellExample {
    /// The examples of `page`, less the steps that build, install or test.
    pub fn all_in(page: &str) -> Vec<Self> {
        let mut examples = Vec::<Self>::new();
        for mut block in Block::all_in(page) {
            block.code = block.code.replace("cargo run --release -- ", "hedgerow ");
            match block.language.as_str() {
                "sh" if block.code.contains("hedgerow ") && !block.code.contains("cargo ") => {
                    examples.push(Self {
                        script: block,
                        shown: None,
                    })
                }
                "output" => examples.last_mut().expect("a script first").shown = Some(block.code),
                _ => {}
            }
        }
        examples
    }
}
