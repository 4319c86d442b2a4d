// Conversions in Objective-C. Clang's warnings are the expected findings.
__attribute__((objc_root_class))
@interface Gain { float level; }
@property float narrow;
@property double wide;
- (float)scale:(float)factor;
@end

@implementation Gain
- (float)scale:(float)factor {
    level = 0.1;
    [self scale:0.3];
    self.narrow = self.wide;
    self.wide = self.narrow;
    int count = self.narrow;
    self.narrow += 0.1;
    return factor * 0.5;
}
@end
