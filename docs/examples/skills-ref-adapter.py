# Put the folder skills-ref/src of github.com/agentskills/agentskills on PYTHONPATH, and install strictyaml.
import json, re, sys
from skills_ref.parser import parse_frontmatter
from skills_ref.validator import validate_metadata

for line in sys.stdin:
    request = json.loads(line)
    try:
        metadata, body = parse_frontmatter(request["content"])
        errors = validate_metadata(metadata)
    except Exception as error:
        errors = [str(error)]
    if errors:
        reply = {"ok": False, "message": errors[0]}
    else:
        # The library leaves this string for its caller to split.
        if isinstance(metadata.get("allowed-tools"), str):
            metadata["allowed-tools"] = re.findall(r"(?:[^\s(]|\((?:[^()]|\([^()]*\))*\))+", metadata["allowed-tools"])
        reply = {"ok": True, "metadata": metadata, "body": body}
    print(json.dumps({"id": request["id"], **reply}), flush=True)
