//! The languages, by the names that code blocks give them. A new one is a row.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::code::Syntax;

#[derive(Clone, Copy)]
pub enum Lexer {
    Code(&'static Syntax),
    Shell,
    Session,
    Markup,
    Yaml,
    Diff,
    Prose,
}

pub fn find(name: &str) -> Option<Lexer> {
    static BY_NAME: LazyLock<FxHashMap<&str, Lexer>> = LazyLock::new(|| names().collect());
    BY_NAME.get(&*name.to_lowercase()).copied()
}

pub fn names() -> impl Iterator<Item = (&'static str, Lexer)> {
    TABLE.iter().flat_map(|&(names, lexer)| names.split(' ').map(move |name| (name, lexer)))
}

const PLAIN: Syntax = Syntax {
    keywords: "",
    line_comments: "",
    block_comment: None,
    quotes: "\" '",
    long_quotes: "",
    in_words: "",
    directives: "",
    sigils: "",
    after_key: None,
    ignores_case: false,
    has_patterns: false,
    has_sections: false,
};
const SLASHES: Syntax = Syntax { line_comments: "//", block_comment: Some(("/*", "*/")), ..PLAIN };
const HASH: Syntax = Syntax { line_comments: "#", ..PLAIN };
const DASHES: Syntax = Syntax { line_comments: "--", ..PLAIN };
const JVM: Syntax = Syntax { long_quotes: TRIPLE, directives: "@", ..SLASHES };
const TRIPLE: &str = "\"\"\" '''";

pub const JAVASCRIPT: Syntax = Syntax {
    keywords: "abstract as async await break case catch class const continue debugger \
        declare default delete do else enum export extends finally for from \
        function if implements import in instanceof interface keyof let \
        namespace new of private protected public readonly return satisfies \
        static super switch this throw try type typeof using var void while \
        yield",
    long_quotes: "`",
    in_words: "$",
    directives: "@",
    has_patterns: true,
    ..SLASHES
};
pub const CSS: Syntax =
    Syntax { in_words: "-%", directives: "@!", sigils: "#$", after_key: Some(':'), ..SLASHES };

const TABLE: &[(&str, Lexer)] = &[
    ("sh bash zsh ksh fish nu shell shellscript dockerfile docker containerfile", Lexer::Shell),
    ("console terminal shell-session sh-session shellsession", Lexer::Session),
    ("html htm xhtml xml svg xsd xsl plist xaml vue svelte astro", Lexer::Markup),
    ("jinja jinja2 django twig liquid tera njk hbs handlebars mustache gotmpl", Lexer::Markup),
    ("erb ejs eex heex jsp", Lexer::Markup),
    ("yaml yml", Lexer::Yaml),
    ("diff patch", Lexer::Diff),
    ("md markdown mdx rst asciidoc adoc typst", Lexer::Prose),
    (
        "js javascript jsx mjs cjs node ts typescript tsx mts cts flow qml \
        actionscript",
        Lexer::Code(&JAVASCRIPT),
    ),
    ("css scss sass less postcss pcss styl stylus", Lexer::Code(&CSS)),
    (
        "json jsonc json5 jsonl ndjson geojson",
        Lexer::Code(&Syntax { after_key: Some(':'), ..SLASHES }),
    ),
    (
        "toml ini cfg conf properties editorconfig gitconfig systemd desktop env dotenv",
        Lexer::Code(&Syntax {
            line_comments: "# ;",
            long_quotes: TRIPLE,
            in_words: "-.",
            after_key: Some('='),
            has_sections: true,
            ..HASH
        }),
    ),
    (
        "c h cpp c++ cc cxx hpp cuda objc objective-c m mm arduino glsl hlsl",
        Lexer::Code(&Syntax {
            keywords: "auto bool break case catch char class const constexpr continue default \
                delete do double else enum explicit extern float for friend goto if \
                inline int long namespace new noexcept operator override private \
                protected public return short signed sizeof static struct switch \
                template this throw try typedef typename union unsigned using virtual \
                void volatile while",
            quotes: "\"",
            directives: "#@",
            ..SLASHES
        }),
    ),
    (
        "cs csharp c#",
        Lexer::Code(&Syntax {
            keywords: "abstract as async await base bool break byte case catch class const \
                continue default delegate do double else enum event finally float for \
                foreach get if in int interface internal is lock long namespace new \
                object out override params partial private protected public readonly \
                record ref return sealed set static string struct switch this throw try \
                typeof using var virtual void while yield",
            directives: "#",
            ..SLASHES
        }),
    ),
    (
        "java groovy gradle",
        Lexer::Code(&Syntax {
            keywords: "abstract assert boolean break byte case catch char class continue def \
                default do double else enum extends final finally float for if \
                implements import instanceof int interface long new package private \
                protected public record return sealed short static super switch \
                synchronized this throw throws try var void volatile while",
            ..JVM
        }),
    ),
    (
        "kotlin kt kts",
        Lexer::Code(&Syntax {
            keywords: "abstract as break by catch class companion const continue data do else \
                enum finally for fun if import in init inline interface internal is \
                lateinit object open override package private protected public return \
                sealed super suspend this throw try typealias val var when while",
            ..JVM
        }),
    ),
    (
        "scala sbt",
        Lexer::Code(&Syntax {
            keywords: "abstract case catch class def do else enum extends final finally for \
                given if implicit import lazy match new object override package private \
                protected return sealed super then this throw trait try type using val \
                var while with yield",
            quotes: "\"",
            ..JVM
        }),
    ),
    (
        "dart",
        Lexer::Code(&Syntax {
            keywords: "abstract as async await break case catch class const continue default do \
                else enum export extends extension factory final finally for get if \
                implements import in is late mixin new required return set static super \
                switch this throw try typedef var void while with yield",
            ..JVM
        }),
    ),
    (
        "swift",
        Lexer::Code(&Syntax {
            keywords: "actor as async await break case catch class continue default defer do \
                else enum extension for func guard if import in init internal is let \
                mutating override private protocol public return self some static struct \
                switch throw throws try typealias var where while",
            ..JVM
        }),
    ),
    (
        "go golang",
        Lexer::Code(&Syntax {
            keywords: "break case chan const continue default defer else fallthrough for func \
                go goto if import interface map package range return select struct \
                switch type var",
            long_quotes: "`",
            ..SLASHES
        }),
    ),
    (
        "rust rs",
        Lexer::Code(&Syntax {
            keywords: "as async await break const continue crate dyn else enum extern fn for if \
                impl in let loop match mod move mut pub ref return self Self static \
                struct super trait type unsafe use where while",
            quotes: "",
            long_quotes: "\"",
            ..SLASHES
        }),
    ),
    (
        "zig",
        Lexer::Code(&Syntax {
            keywords: "and break catch comptime const continue defer else enum errdefer error \
                export extern fn for if inline or orelse pub return struct switch test \
                try union unreachable var while",
            directives: "@",
            ..SLASHES
        }),
    ),
    (
        "d dlang",
        Lexer::Code(&Syntax {
            keywords: "alias auto bool break case catch class const else enum for foreach if \
                immutable import in int module new private public ref return scope \
                static string struct switch template this throw try void while",
            ..SLASHES
        }),
    ),
    (
        "wgsl",
        Lexer::Code(&Syntax {
            keywords: "alias break case const continue default discard else fn for if let loop \
                override return struct switch var while",
            directives: "@",
            ..SLASHES
        }),
    ),
    (
        "solidity sol",
        Lexer::Code(&Syntax {
            keywords: "address bool constructor contract else emit event external for function \
                if import interface internal is library mapping memory modifier payable \
                pragma private public pure require return returns storage string struct \
                uint uint256 view while",
            ..SLASHES
        }),
    ),
    (
        "php",
        Lexer::Code(&Syntax {
            keywords: "abstract as break case catch class const continue default do echo else \
                elseif enum extends final finally fn for foreach function if implements \
                instanceof interface match namespace new private protected public \
                readonly require return static switch throw trait try use while yield",
            line_comments: "// #",
            sigils: "$",
            ..SLASHES
        }),
    ),
    (
        "proto protobuf thrift",
        Lexer::Code(&Syntax {
            keywords: "bool bytes double enum extend float import int32 int64 map message oneof \
                option optional package repeated required reserved returns rpc service \
                stream string struct syntax uint32 uint64",
            ..SLASHES
        }),
    ),
    (
        "hcl tf terraform tfvars",
        Lexer::Code(&Syntax {
            keywords: "data dynamic for if import in locals module moved output provider \
                resource terraform variable",
            line_comments: "# //",
            quotes: "\"",
            in_words: "-",
            after_key: Some('='),
            ..SLASHES
        }),
    ),
    (
        "jsonnet libsonnet cue",
        Lexer::Code(&Syntax {
            keywords: "assert else error for function if import in let local package self super \
                then",
            line_comments: "# //",
            after_key: Some(':'),
            ..SLASHES
        }),
    ),
    (
        "dot graphviz",
        Lexer::Code(&Syntax {
            keywords: "digraph edge graph node strict subgraph",
            after_key: Some('='),
            ..SLASHES
        }),
    ),
    (
        "verilog systemverilog sv",
        Lexer::Code(&Syntax {
            keywords: "always assign begin case else end endcase endmodule for if initial input \
                logic module negedge output parameter posedge reg wire",
            quotes: "\"",
            directives: "`",
            ..SLASHES
        }),
    ),
    (
        "python py py3 python3 pyi pycon cython starlark bazel bzl gdscript mojo",
        Lexer::Code(&Syntax {
            keywords: "and as assert async await break class continue def del elif else except \
                finally for from global if import in is lambda nonlocal not or pass \
                raise return try while with yield",
            long_quotes: TRIPLE,
            directives: "@",
            ..HASH
        }),
    ),
    (
        "ruby rb gemfile rake crystal cr puppet",
        Lexer::Code(&Syntax {
            keywords: "alias and begin break case class def do else elsif end ensure extend for \
                if in include module next not or private raise require rescue return \
                self super then unless until when while yield",
            in_words: "?",
            sigils: ":@$",
            has_patterns: true,
            ..HASH
        }),
    ),
    (
        "elixir ex exs iex",
        Lexer::Code(&Syntax {
            keywords: "after alias and case catch cond def defimpl defmacro defmodule defp \
                defprotocol defstruct do else end fn for if import in not or raise \
                receive require rescue try unless use when with",
            long_quotes: TRIPLE,
            in_words: "?!",
            directives: "@",
            sigils: ":",
            ..HASH
        }),
    ),
    (
        "perl pl pm raku",
        Lexer::Code(&Syntax {
            keywords: "and else elsif eq for foreach if last local my ne next not or our \
                package require return sub unless until use while",
            sigils: "$@%",
            has_patterns: true,
            ..HASH
        }),
    ),
    (
        "r",
        Lexer::Code(&Syntax {
            keywords: "break else for function if in library next repeat return while",
            in_words: ".",
            ..HASH
        }),
    ),
    (
        "julia jl",
        Lexer::Code(&Syntax {
            keywords: "abstract begin break catch const continue do else elseif end export for \
                function if import in let macro module mutable return struct try using \
                where while",
            quotes: "\"",
            long_quotes: "\"\"\"",
            block_comment: Some(("#=", "=#")),
            directives: "@",
            ..HASH
        }),
    ),
    (
        "nim",
        Lexer::Code(&Syntax {
            keywords: "and case const discard elif else except for from func if import in \
                iterator let macro not object of or proc raise ref return template try \
                type var when while yield",
            long_quotes: TRIPLE,
            ..HASH
        }),
    ),
    (
        "coffee coffeescript",
        Lexer::Code(&Syntax {
            keywords: "and catch class do else export extends for from if import in is isnt new \
                not of or return switch then throw try unless when while",
            long_quotes: TRIPLE,
            sigils: "@",
            ..HASH
        }),
    ),
    (
        "nix",
        Lexer::Code(&Syntax {
            keywords: "assert else if import in inherit let or rec then with",
            quotes: "",
            long_quotes: "'' \"",
            in_words: "-",
            after_key: Some('='),
            ..HASH
        }),
    ),
    (
        "graphql gql",
        Lexer::Code(&Syntax {
            keywords: "directive enum extend fragment implements input interface mutation on \
                query scalar schema subscription type union",
            long_quotes: TRIPLE,
            directives: "@",
            sigils: "$",
            after_key: Some(':'),
            ..HASH
        }),
    ),
    (
        "powershell ps1 pwsh posh",
        Lexer::Code(&Syntax {
            keywords: "catch class do else elseif finally for foreach function if in param \
                return switch throw try while",
            block_comment: Some(("<#", "#>")),
            sigils: "$-",
            ignores_case: true,
            ..HASH
        }),
    ),
    (
        "make makefile mk just justfile",
        Lexer::Code(&Syntax {
            keywords: "define else endef endif export ifdef ifeq ifndef ifneq include",
            in_words: "-./",
            after_key: Some(':'),
            ..HASH
        }),
    ),
    (
        "cmake meson",
        Lexer::Code(&Syntax {
            keywords: "else elseif endforeach endfunction endif endmacro foreach function if \
                macro while",
            ignores_case: true,
            ..HASH
        }),
    ),
    (
        "nginx apache apacheconf caddyfile",
        Lexer::Code(&Syntax {
            keywords: "events http if include listen location return rewrite root server set \
                upstream",
            sigils: "$",
            ..HASH
        }),
    ),
    (
        "awk tcl",
        Lexer::Code(&Syntax {
            keywords: "BEGIN END else for foreach function if in print printf proc puts return \
                set while",
            sigils: "$",
            ..HASH
        }),
    ),
    (
        "promql logql rego",
        Lexer::Code(&Syntax {
            keywords: "and by default group_left group_right if ignoring import in not offset \
                on or package some unless without",
            ..HASH
        }),
    ),
    ("gitignore ignore requirements", Lexer::Code(&Syntax { quotes: "", ..HASH })),
    (
        "sql mysql pgsql postgres postgresql psql plsql plpgsql sqlite tsql cql",
        Lexer::Code(&Syntax {
            keywords: "add all alter and as asc begin between by case column commit constraint \
                create database default delete desc distinct drop else end exists \
                foreign from grant group having if in index inner insert into is join \
                key left like limit not null on or order outer primary references \
                returning right select set table then union unique update using values \
                view when where with",
            block_comment: Some(("/*", "*/")),
            quotes: "'",
            ignores_case: true,
            ..DASHES
        }),
    ),
    (
        "lua luau",
        Lexer::Code(&Syntax {
            keywords: "and break do else elseif end for function goto if in local not or repeat \
                return then until while",
            block_comment: Some(("--[[", "]]")),
            ..DASHES
        }),
    ),
    (
        "haskell hs elm purescript idris lean",
        Lexer::Code(&Syntax {
            keywords: "as case class data deriving do else exposing forall if import in \
                instance let module newtype of qualified then type where",
            block_comment: Some(("{-", "-}")),
            quotes: "\"",
            ..DASHES
        }),
    ),
    (
        "ada vhdl",
        Lexer::Code(&Syntax {
            keywords: "and architecture begin case else elsif end entity for function if in is \
                loop not of or out package port procedure process return signal then \
                type use when while with",
            quotes: "\"",
            ignores_case: true,
            ..DASHES
        }),
    ),
    (
        "ocaml ml fsharp fs f# sml",
        Lexer::Code(&Syntax {
            keywords: "and begin do done else end exception for fun function if in let match \
                member module mutable of open rec sig struct then try type val when \
                while with",
            block_comment: Some(("(*", "*)")),
            quotes: "\"",
            ..SLASHES
        }),
    ),
    (
        "pascal delphi",
        Lexer::Code(&Syntax {
            keywords: "and begin case class const do else end for function if implementation \
                interface not of or procedure program record repeat then to type unit \
                until uses var while",
            block_comment: Some(("{", "}")),
            ignores_case: true,
            ..SLASHES
        }),
    ),
    (
        "erlang erl",
        Lexer::Code(&Syntax {
            keywords: "after andalso begin case catch end fun if of orelse receive try when",
            line_comments: "%",
            ..PLAIN
        }),
    ),
    (
        "matlab octave",
        Lexer::Code(&Syntax {
            keywords: "break case catch classdef else elseif end for function if otherwise \
                return switch try while",
            line_comments: "%",
            ..PLAIN
        }),
    ),
    (
        "latex tex bibtex",
        Lexer::Code(&Syntax { line_comments: "%", quotes: "", directives: "\\", ..PLAIN }),
    ),
    (
        "lisp elisp emacs-lisp el scheme racket clojure clj cljs edn fennel",
        Lexer::Code(&Syntax {
            keywords: "cond def defcustom define defmacro defn defun defvar do fn if lambda let \
                let* loop ns progn require setq unless when",
            line_comments: ";",
            quotes: "",
            long_quotes: "\"",
            in_words: "-?!*",
            sigils: ":",
            ..PLAIN
        }),
    ),
    (
        "asm nasm llvm wat wasm",
        Lexer::Code(&Syntax {
            keywords: "call declare define export func global import module param result ret \
                section",
            line_comments: ";",
            directives: ".",
            sigils: "%$@",
            after_key: Some(':'),
            ..PLAIN
        }),
    ),
    (
        "fortran f90",
        Lexer::Code(&Syntax {
            keywords: "call contains do else end function if implicit integer module none \
                program real return subroutine then type use",
            line_comments: "!",
            ignores_case: true,
            ..PLAIN
        }),
    ),
    (
        "vim viml vimscript",
        Lexer::Code(&Syntax {
            keywords: "augroup autocmd call command else elseif endfor endfunction endif \
                execute for function if inoremap let map nmap nnoremap noremap return \
                set",
            quotes: "'",
            line_comments: "\"",
            sigils: "&",
            ..PLAIN
        }),
    ),
    (
        "vb vbnet vba",
        Lexer::Code(&Syntax {
            keywords: "and as class dim each else end for function if imports in module new \
                next not or private public return sub then while",
            quotes: "\"",
            line_comments: "'",
            ignores_case: true,
            ..PLAIN
        }),
    ),
    (
        "bat batch cmd dosbatch",
        Lexer::Code(&Syntax {
            keywords: "call do echo else exist exit for goto if in not rem set",
            line_comments: "::",
            quotes: "\"",
            sigils: "%",
            ignores_case: true,
            ..PLAIN
        }),
    ),
    (
        "http",
        Lexer::Code(&Syntax {
            keywords: "DELETE GET HEAD OPTIONS PATCH POST PUT",
            in_words: "-",
            quotes: "\"",
            after_key: Some(':'),
            ..PLAIN
        }),
    ),
];
