#version 330 core

// Blending adds these up in each cell: the count and the sum of levels, and then a count for each of 20 categories.
flat in int level;

layout(location = 0) out vec4 tallies[6];

vec4 votes(int first)
{
    return vec4(equal(ivec4(level - first), ivec4(0, 1, 2, 3)));
}

void main()
{
    tallies[0] = vec4(1.0, float(level), 0.0, 0.0);
    tallies[1] = votes(0);
    tallies[2] = votes(4);
    tallies[3] = votes(8);
    tallies[4] = votes(12);
    tallies[5] = votes(16);
}
