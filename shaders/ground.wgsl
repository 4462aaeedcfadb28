// Terrain's texture. It is compiled with surface.wgsl.

// Seen from above, a second, larger copy of the picture hides its repeats. Steep ground is also seen from the side, so
// that it is not stretched.
fn ground_texel(in: Fragment, normal: vec3f) -> vec4f {
    let broad = textureSample(colour_map, tiling, in.uv.yx * 0.137).rgb;
    let blotches = brightness(textureSample(colour_map, tiling, in.uv * 0.0193).rgb) / max(brightness(material.mean_albedo), 1e-3);
    let down = -GROUND_TEXELS_PER_UNIT * (in.relative.y + view.eye.y) / material.size.y;
    var facing = pow(abs(normal), vec3f(6.0));
    facing /= facing.x + facing.y + facing.z;
    let near = facing.y * textureSample(colour_map, tiling, in.uv).rgb
        + facing.x * textureSample(colour_map, tiling, vec2f(in.uv.y, down)).rgb
        + facing.z * textureSample(colour_map, tiling, vec2f(in.uv.x, down)).rgb;
    return vec4f(mix(near, broad, 0.3 * facing.y) * mix(1.0, blotches, 0.3), 1.0);
}

// As `Ground::look` lays it.
const GROUND_TEXELS_PER_UNIT = 2.0;
