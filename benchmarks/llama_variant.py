"""moot's model server with one setting changed, for runtime.py."""

from moot_orchestrator.llm.local import kernel, llama, priority

CHANGES = ("no-kernel", "repacked", "flash", "batch-32", "batch-512", "drafting")

if __name__ == "__main__":
    parser = llama.parser()
    parser.add_argument("--change", choices=CHANGES, required=True)
    options = parser.parse_args()
    if options.change in ("no-kernel", "repacked"):
        kernel.compiler = lambda: None
    priority.lower()
    params = llama.parameters(options)
    from xllamacpp import xllamacpp

    if options.change == "repacked":
        params.no_extra_bufts = False
        params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    elif options.change == "flash":
        params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_ENABLED
    elif options.change.startswith("batch"):
        params.n_ubatch = int(options.change.partition("-")[2])
    elif options.change == "drafting":
        drafts = params.speculative
        drafts.types = [xllamacpp.common_speculative_type.COMMON_SPECULATIVE_TYPE_NGRAM_SIMPLE]
        drafts.ngram_simple.size_n, drafts.ngram_simple.size_m = 3, 7
    llama.serve(params)
