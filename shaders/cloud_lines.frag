#version 330 core

uniform vec4 colour;
uniform float width;

in float offset;
out vec4 fragment; // Premultiplied.

void main()
{
    fragment = vec4(colour.rgb, 1.0) * colour.a * clamp(width / 2.0 + 0.5 - abs(offset), 0.0, 1.0);
}
