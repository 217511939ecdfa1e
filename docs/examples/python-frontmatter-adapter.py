import json, sys
import frontmatter

for line in sys.stdin:
    request = json.loads(line)
    try:
        metadata, body = frontmatter.parse(request["content"])
        # JSON has no dates and no NaN, so both go as text.
        reply = {"ok": True, "metadata": json.loads(json.dumps(metadata, default=str), parse_constant=str), "body": body}
    except Exception:
        reply = {"ok": False}
    print(json.dumps({"id": request["id"], **reply}), flush=True)
