#version 330 core

uniform float opacity;

flat in vec3 colour;
flat in vec2 centre;
flat in float reach;
flat in float ringWidth;

out vec4 fragment; // Premultiplied.

void main()
{
    float depth = reach - distance(gl_FragCoord.xy, centre);
    float cover = clamp(ringWidth > 0.0 ? min(depth, ringWidth - depth) : depth, 0.0, 1.0);
    fragment = vec4(colour, 1.0) * opacity * cover;
}
