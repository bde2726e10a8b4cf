#version 330 core

// MMD's witness function: the mapped source's mean kernel less the target's.
// The map is a turn, so the mapped source's field is the source's own, looked up where the point came from.
uniform sampler2D sourceField;
uniform sampler2D targetField;
uniform mat4 unturn;
uniform float strongest;
uniform vec4 sourceColour;
uniform vec4 targetColour;

in vec2 place;
out vec4 fragment;

float fieldAt(sampler2D field, vec2 point)
{
    // The outermost nodes lie at the centres of the outermost texels.
    vec2 nodes = vec2(textureSize(field, 0));
    return texture(field, ((point * 0.5 + 0.5) * (nodes - 1.0) + 0.5) / nodes).r;
}

void main()
{
    if (length(place) > 1.0)
        discard;
    float witness = fieldAt(sourceField, (unturn * vec4(place, 0.0, 1.0)).xy) - fieldAt(targetField, place);
    vec4 colour = witness > 0.0 ? sourceColour : targetColour;
    fragment = vec4(colour.rgb, colour.a * min(abs(witness) / strongest, 1.0));
}
